#pragma once

#include <skyblue/device.h>

#include <map>
#include <tuple>
#include <vector>

#include "scene/scene.h"

namespace viewer {

/// What an object is drawn for.
enum class Use : std::uint8_t { picture, shadow };

/// The meshes and materials of a scene on the GPU.
class SceneResources {
public:
    /// Both must outlive it.
    SceneResources(sky::Device& gpu, const Scene& scene);

    [[nodiscard]] const sky::Mesh& mesh(const Object& object) const {
        return meshes_[object.shape];
    }
    const sky::Material& material(const Object& object, Use use);

private:
    /// The surface whose values it has, its use, and whether it is double-sided and mirrored.
    using MaterialKey = std::tuple<const Surface*, Use, bool, bool>;

    [[nodiscard]] sky::Material bind(const sky::Pipeline& pipeline, const Surface& surface) const;

    sky::Device* gpu_;
    const Scene* scene_;
    std::vector<sky::Mesh> meshes_;
    std::vector<sky::Texture> textures_;
    sky::Texture white_;
    std::map<MaterialKey, sky::Material> materials_;
};

}  // namespace viewer
