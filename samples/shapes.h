// Meshes, placements and a camera that the samples share.
#pragma once

#include <skyblue/skyblue.h>

#include <cmath>
#include <cstdint>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>
#include <vector>

namespace shapes {

inline constexpr float turn = 2 * std::numbers::pi_v<float>;

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
};

/// The per-object data of a draw: OBJECT_WORLD and OBJECT_COLOR.
struct Object {
    glm::mat4 world;
    glm::vec4 color;
};

/// A mesh from `surface(u, v)`, where both run from 0 to 1.
template <class Surface>
sky::Mesh grid(sky::Device& gpu, std::uint32_t columns, std::uint32_t rows, Surface surface) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const auto here = static_cast<std::uint32_t>(vertices.size());
            const std::uint32_t above = here + columns + 1;
            const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(columns, rows);
            vertices.push_back(surface(uv.x, uv.y));
            if (row < rows && column < columns)
                indices.insert(indices.end(), {here, here + 1, above, above, here + 1, above + 1});
        }
    }
    return gpu.create_mesh(vertices, indices);
}

/// A unit vector, `around` turns about the Y axis and `up` turns above the horizon.
inline glm::vec3 direction(float around, float up = 0) {
    const float level = std::cos(up * turn);
    return {std::sin(around * turn) * level, std::sin(up * turn), std::cos(around * turn) * level};
}

// Each shape reaches from -1 to 1, and its front faces are counter-clockwise.

inline sky::Mesh sphere(sky::Device& gpu) {
    return grid(gpu, 48, 24, [](float u, float v) {
        const glm::vec3 normal = direction(u, (v - 0.5f) / 2);
        return Vertex{normal, normal};
    });
}

inline sky::Mesh torus(sky::Device& gpu) {
    return grid(gpu, 64, 24, [](float u, float v) {
        const glm::vec3 normal = direction(u, v);
        return Vertex{direction(u) * 0.75f + normal * 0.25f, normal};
    });
}

/// It faces +Z.
inline sky::Mesh square(sky::Device& gpu) {
    return grid(gpu, 1, 1,
                [](float u, float v) { return Vertex{{u * 2 - 1, v * 2 - 1, 0}, {0, 0, 1}}; });
}

inline sky::Mesh cube(sky::Device& gpu) {
    const glm::mat3 axes(1);
    std::vector<Vertex> vertices;
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? 1.0f : -1.0f;
        const glm::vec3 normal = axes[face % 3] * side;
        const glm::vec3 right = axes[(face + 1) % 3] * side;
        const glm::vec3 up = axes[(face + 2) % 3];
        for (const glm::vec3& corner :
             {-right - up, right - up, up - right, up - right, right - up, right + up})
            vertices.push_back({normal + corner, normal});
    }
    return gpu.create_mesh(vertices);
}

/// Scales a shape, rotates it by `turns` about `axis`, and moves it.
inline glm::mat4 place(const glm::vec3& position, const glm::vec3& scale, float turns = 0,
                       const glm::vec3& axis = {0, 1, 0}) {
    return glm::scale(glm::rotate(glm::translate(glm::mat4(1), position), turns * turn, axis),
                      scale);
}

/// From the world to clip space.
inline glm::mat4 camera(const glm::vec3& eye, const glm::vec3& target, float aspect) {
    return glm::perspective(turn / 9, aspect, 0.5f, 400.0f) * glm::lookAt(eye, target, {0, 1, 0});
}

/// A colour from a wheel that repeats at 1.
inline glm::vec4 hue(float angle) {
    const glm::vec3 wave = 0.56f + 0.42f * glm::cos((angle - glm::vec3(0, 0.3f, 0.6f)) * turn);
    return {wave * wave, 1};
}

}  // namespace shapes
