#pragma once

#include <skyblue/image.h>
#include <skyblue/mesh.h>
#include <skyblue/sampler.h>

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scene/math.h"

namespace viewer {

/// A unit vector and a sign as signed 16-bit fractions. All zeros means that there is none.
using PackedDirection = std::array<std::int16_t, 4>;

inline PackedDirection pack_direction(const glm::vec3& direction, float sign = 1) {
    const float length = glm::length(direction);
    if (!std::isnormal(length)) return {};
    const glm::vec3 scaled = direction * (32767 / length);
    return {static_cast<std::int16_t>(scaled.x), static_cast<std::int16_t>(scaled.y),
            static_cast<std::int16_t>(scaled.z),
            static_cast<std::int16_t>(sign < 0 ? -32767 : 32767)};
}

inline constexpr std::size_t uv_count = 2;

struct Vertex {
    glm::vec3 position{0};
    PackedDirection normal{};   ///< Without one, triangles are flat, and lines and points unlit.
    PackedDirection tangent{};  ///< Without one, it follows from the texture coordinates.
    std::array<glm::vec2, uv_count> uv{glm::vec2(0), glm::vec2(0)};
    std::array<std::uint16_t, 4> color{0xffff, 0xffff, 0xffff, 0xffff};
};

/// Vertices, with the indices of all shapes that share them.
struct Geometry {
    sky::Topology topology = sky::Topology::triangles;  ///< A list, never a strip.
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
};

/// A range of a geometry's indices.
struct Shape {
    std::size_t geometry = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Bounds bounds{};
};

/// The textures of a material, in the order of the shader's `maps`.
enum Map : std::uint8_t { base_map, metal_rough_map, normal_map, occlusion_map, emissive_map };
inline constexpr std::size_t map_count = 5;

/// How a material reads one texture.
struct TextureUse {
    std::optional<std::size_t> image{};
    std::size_t sampler = 0;
    std::size_t uv = 0;                  ///< Of Vertex::uv.
    std::array<float, 3> to_u{1, 0, 0};  ///< Multiplies (u, v, 1).
    std::array<float, 3> to_v{0, 1, 0};

    friend auto operator<=>(const TextureUse&, const TextureUse&) = default;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// The part of a material that objects must share to merge into one draw.
struct Surface {
    std::array<TextureUse, map_count> maps{};
    AlphaMode alpha = AlphaMode::opaque;
    bool double_sided = false;
    float alpha_cutoff = 0.5f;
    float normal_scale = 1;
    float occlusion_strength = 1;

    friend auto operator<=>(const Surface&, const Surface&) = default;
};

/// The rest of a material. It travels with each object, so it never splits a draw.
struct Finish {
    glm::vec4 base_color{1};
    glm::vec3 emissive{0};
    float metallic = 1;
    float roughness = 1;
    float unlit = 0;  ///< 0 or 1.
};

/// A shape at its place in the world.
struct Object {
    std::size_t shape = 0;
    std::size_t surface = 0;
    Finish finish{};
    glm::mat4 world{1};
};

/// The distances between which a camera sees. The end may be infinite.
struct DepthRange {
    float start = 0;
    float end = 0;
};

/// Where a scene asks to be seen from.
struct Viewpoint {
    glm::vec3 position{0};
    glm::mat3 axes{1};      ///< Right, up and backwards.
    float fov = 0.7f;       ///< Vertical, in radians.
    float half_height = 0;  ///< Of an orthographic view. 0 means perspective.
    std::optional<DepthRange> depth{};
};

struct NamedImage {
    std::string name;
    sky::Image image{};
};

/// A still scene in main memory, with its hierarchy flattened.
struct Scene {
    std::vector<Geometry> geometries;
    std::vector<Shape> shapes;
    std::vector<NamedImage> images;
    std::vector<sky::Sampler> samplers{sky::Sampler{}};
    std::vector<Surface> surfaces;
    std::vector<Object> objects;
    Bounds bounds;
    std::optional<Viewpoint> viewpoint;
    std::vector<std::string> notes;  ///< What the file has that is not shown.

    void add(const Object& object) {
        objects.push_back(object);
        bounds.add(shapes[object.shape].bounds.transformed(object.world));
    }
};

}  // namespace viewer
