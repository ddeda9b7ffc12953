#include "scene/camera.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

namespace viewer {
namespace {

/// An empty scene, or a single point, still needs a scale.
Bounds with_size(const Bounds& bounds) {
    if (!bounds.empty() && bounds.radius() > 0) return bounds;
    const glm::vec3 center = bounds.empty() ? glm::vec3(0) : bounds.center();
    return {center - 1.0f, center + 1.0f};
}

glm::mat3 turn(float angle, const glm::vec3& axis) {
    return {glm::rotate(glm::mat4(1), angle, axis)};
}

}  // namespace

Camera::Camera(const Bounds& bounds, const std::optional<Viewpoint>& viewpoint, float aspect)
    : bounds_(with_size(bounds)), view_(viewpoint.value_or(Viewpoint{})) {
    if (viewpoint) {
        const float to_center = glm::dot(view_.position - bounds_.center(), view_.axes[2]);
        distance_ = std::max(to_center, bounds_.radius() / 10);
        return;
    }
    constexpr float margin = 1.15f;
    const glm::vec3 half = bounds_.half_size();
    const float half_height = std::max({half.y, half.x / aspect, half.z / 4});
    distance_ = half.z + (margin * half_height / std::tan(view_.fov / 2));
    view_.position = bounds_.center() + glm::vec3(0, 0, distance_);
}

void Camera::orbit(const glm::vec2& drag) {
    const glm::vec3 center = pivot();
    glm::mat3 axes = turn(-drag.y * pi, view_.axes[0]) * view_.axes;
    // Stops at the poles, so that the world never turns upside down.
    if (axes[1].y < 0 && view_.axes[1].y >= 0) axes = view_.axes;
    axes = turn(-drag.x * pi, {0, 1, 0}) * axes;

    const glm::vec3 back = glm::normalize(axes[2]);
    const glm::vec3 right = glm::normalize(glm::cross(axes[1], back));
    view_.axes = {right, glm::cross(back, right), back};
    view_.position = center + back * distance_;
    view_.depth.reset();
}

void Camera::pan(const glm::vec2& drag) {
    const float half_height =
        view_.half_height > 0 ? view_.half_height : distance_ * std::tan(view_.fov / 2);
    view_.position += view_.axes * glm::vec3(-drag.x, drag.y, 0) * (2 * half_height);
    view_.depth.reset();
}

void Camera::zoom(float factor) {
    const glm::vec3 center = pivot();
    const float radius = bounds_.radius();
    const float distance = std::clamp(distance_ / factor, std::min(distance_, radius / 1e4f),
                                      std::max(distance_, radius * 1e3f));
    view_.half_height *= distance / distance_;
    distance_ = distance;
    view_.position = center + view_.axes[2] * distance_;
    view_.depth.reset();
}

/// A file's own range suits only the place that it was chosen for.
DepthRange Camera::depth_range() const {
    if (view_.depth) return *view_.depth;
    if (view_.half_height == 0) return {distance_ / 1000, std::numeric_limits<float>::infinity()};
    const float to_center = glm::dot(view_.position - bounds_.center(), view_.axes[2]);
    return {to_center - (2 * bounds_.radius()), to_center + (2 * bounds_.radius())};
}

glm::mat4 Camera::view_projection(float aspect) const {
    const auto [start, end] = depth_range();
    const bool perspective = view_.half_height == 0;
    glm::mat4 projection(0);
    projection[1][1] = 1 / (perspective ? std::tan(view_.fov / 2) : view_.half_height);
    projection[0][0] = projection[1][1] / aspect;
    if (perspective) {
        projection[2][2] = start / (end - start);
        projection[3][2] = start * (1 + projection[2][2]);
        projection[2][3] = -1;
    } else {
        projection[2][2] = 1 / (end - start);
        projection[3][2] = end / (end - start);
        projection[3][3] = 1;
    }
    return projection * glm::translate(glm::mat4(glm::transpose(view_.axes)), -view_.position);
}

glm::mat4 light_projection(const Bounds& bounds, const glm::vec3& towards_light) {
    const glm::mat4 view(glm::transpose(upright_axes(towards_light)));
    const Bounds seen = with_size(bounds).transformed(view);
    // The margin keeps the filter inside the map, and gives a flat scene some depth.
    const glm::vec3 half = seen.half_size() + seen.radius() / 100;
    const glm::vec3 scale = glm::vec3(1, 1, -0.5f) / half;
    return placement(glm::vec3(0, 0, 0.5f) - seen.center() * scale, scale) * view;
}

}  // namespace viewer
