#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gltf/asset.h"
#include "scene/scene.h"
#include "support/progress.h"

namespace viewer::gltf {

struct Material {
    std::size_t surface = 0;
    Finish finish{};
    std::vector<std::size_t> uv_sets{};  ///< The TEXCOORD_n that belongs in each Vertex::uv.
};

/// Adds to a scene the surfaces, samplers and images of the materials that are asked for.
class MaterialReader {
public:
    MaterialReader(Asset& asset, Scene& scene);

    /// The material that `reference` is the index of, or glTF's default if that is missing.
    const Material& get(const Json& reference);

    /// Decodes the images of all materials so far, on all cores.
    void decode_images(Progress& progress);

private:
    struct EncodedImage {
        Bytes bytes;
        sky::Content content;
    };

    Material read(const Json& json);
    TextureUse read_texture(const Json& info, sky::Content content, Material& material);
    std::size_t add_image(const Json& reference, sky::Content content);

    Asset* asset_;
    Scene* scene_;
    std::map<std::optional<std::size_t>, Material> materials_;
    std::map<Surface, std::size_t> surfaces_;
    std::map<std::pair<std::size_t, sky::Content>, std::size_t> images_;
    std::vector<EncodedImage> encoded_;
};

}  // namespace viewer::gltf
