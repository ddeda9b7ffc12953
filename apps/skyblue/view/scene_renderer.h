#pragma once

#include <skyblue/frame.h>

#include <optional>
#include <vector>

#include "scene/camera.h"
#include "view/constants.h"
#include "view/environment.h"

namespace viewer {

/// Draws a scene: its solid objects, the backdrop, and then its blended objects from back to front.
class SceneRenderer {
public:
    SceneRenderer(sky::Device& gpu, const Scene& scene);

    /// `exposure` multiplies the environment's own.
    void draw(sky::Frame& frame, const Camera& camera, Environment& environment, float exposure);

    /// The shadow map is the GPU's own work, so a lost device takes it along.
    void on_device_restored() { shadow_direction_.reset(); }

private:
    struct BlendedObject {
        sky::Mesh mesh;
        sky::Material material;
        ObjectData data;
        glm::vec3 center;
    };

    void cast_shadows(sky::Frame& frame, const glm::vec3& towards_sun);
    void sort_blended(const glm::vec3& backwards);
    [[nodiscard]] LightConstants light_constants(const Lighting& lighting,
                                                 const sky::Texture& reflections) const;

    Bounds bounds_;
    sky::Bundle solid_;
    sky::Bundle casters_;
    std::vector<BlendedObject> blended_;
    sky::Texture shadow_map_;
    /// What the shadow map and the order of `blended_` were made for. The scene never moves.
    std::optional<glm::vec3> shadow_direction_;
    std::optional<glm::vec3> sort_direction_;
};

}  // namespace viewer
