#pragma once

#include <skyblue/device.h>

#include <vector>

#include "scene/scene.h"

namespace viewer {

/// The meshes and materials of a scene on the GPU.
class SceneResources {
public:
    /// Both must outlive it.
    SceneResources(sky::Device& gpu, const Scene& scene);

    [[nodiscard]] const sky::Mesh& mesh(const Object& object) const {
        return meshes_[object.shape];
    }
    const sky::Material& material(const Object& object);
    /// What draws the object into the shadow map.
    const sky::Material& shadow_material(const Object& object);

private:
    struct Variants {
        sky::Material plain;
        sky::Material mirrored;
        sky::Material shadow;
    };

    [[nodiscard]] sky::Material bind(const sky::Pipeline& pipeline, const Surface& surface) const;

    sky::Device* gpu_;
    const Scene* scene_;
    std::vector<sky::Mesh> meshes_;
    std::vector<sky::Texture> textures_;
    sky::Texture white_;
    sky::Pipeline solid_shadow_;
    std::vector<Variants> materials_;
};

}  // namespace viewer
