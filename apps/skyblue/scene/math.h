#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <limits>
#include <numbers>

// Space is glTF's: right-handed, with +Y up and the front of a model towards +Z.
namespace viewer {

inline constexpr float pi = std::numbers::pi_v<float>;

/// A box along the axes. It starts empty.
struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::infinity()};
    glm::vec3 high{-std::numeric_limits<float>::infinity()};

    void add(const glm::vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] glm::vec3 center() const { return (low + high) / 2.0f; }
    [[nodiscard]] glm::vec3 half_size() const { return (high - low) / 2.0f; }
    [[nodiscard]] float radius() const { return glm::length(half_size()); }

    /// The box around this one after an affine transform.
    [[nodiscard]] Bounds transformed(const glm::mat4& transform) const {
        const glm::vec3 middle(transform * glm::vec4(center(), 1));
        glm::vec3 reach(0);
        for (int axis = 0; axis < 3; ++axis) {
            reach += glm::abs(glm::vec3(transform[axis])) * half_size()[axis];
        }
        return {middle - reach, middle + reach};
    }
};

/// Scales, then turns, then moves.
inline glm::mat4 placement(const glm::vec3& position, const glm::vec3& scale,
                           const glm::mat3& rotation = glm::mat3(1)) {
    return {glm::vec4(rotation[0] * scale.x, 0), glm::vec4(rotation[1] * scale.y, 0),
            glm::vec4(rotation[2] * scale.z, 0), glm::vec4(position, 1)};
}

/// The axes of something upright whose +Z points along the unit vector `back`.
inline glm::mat3 upright_axes(const glm::vec3& back) {
    const glm::vec3 right = std::abs(back.y) < 0.9999f
                                ? glm::normalize(glm::cross(glm::vec3(0, 1, 0), back))
                                : glm::vec3(1, 0, 0);
    return {right, glm::cross(back, right), back};
}

}  // namespace viewer
