#pragma once

#include "scene/scene.h"

namespace viewer {

/// A camera that turns about a point in front of it.
class Camera {
public:
    /// Starts at the viewpoint or, with none, frames the bounds from the front.
    Camera(const Bounds& bounds, const std::optional<Viewpoint>& viewpoint, float aspect);

    /// These take a drag to the right and down, in heights of the picture.
    void orbit(const glm::vec2& drag);
    void pan(const glm::vec2& drag);
    /// A factor above 1 makes things larger.
    void zoom(float factor);

    [[nodiscard]] const Viewpoint& viewpoint() const { return view_; }

    /// From the world to clip space, with reversed depth: 1 is nearest.
    [[nodiscard]] glm::mat4 view_projection(float aspect) const;

private:
    [[nodiscard]] glm::vec3 pivot() const { return view_.position - view_.axes[2] * distance_; }
    [[nodiscard]] DepthRange depth_range() const;

    Bounds bounds_;
    Viewpoint view_;
    float distance_ = 1;
};

/// The orthographic view along `-towards_light` that just holds the bounds. Depth 0 is nearest.
glm::mat4 light_projection(const Bounds& bounds, const glm::vec3& towards_light);

}  // namespace viewer
