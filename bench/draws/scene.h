#pragma once

#include <skyblue/shader.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Small cubes on a grid, for a target of 256x256 pixels. Every coordinate is a small multiple of a
// power of two, so the picture does not depend on how a compiler orders the arithmetic.
namespace bench {

inline constexpr std::uint32_t scene_target_size = 256;
inline constexpr std::uint32_t scene_texture_size = 4;
inline constexpr std::uint32_t cube_vertices = 24;
inline constexpr std::uint32_t cube_indices = 36;
inline constexpr std::uint32_t usual_object_count = 10'000;
inline constexpr std::uint32_t usual_object_bytes = 80;

using Float4 = std::array<float, 4>;
using Texels = std::array<std::uint32_t, std::size_t{scene_texture_size} * scene_texture_size>;

/// Orthographic: world units are pixels, and z from -8 to 8 is depth from 0 to 1.
inline constexpr std::array<Float4, 4> view_projection{{{2.0f / scene_target_size, 0, 0, 0},
                                                        {0, 2.0f / scene_target_size, 0, 0},
                                                        {0, 0, 1.0f / 16, 0},
                                                        {-1, -1, 0.5f, 1}}};

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 2> uv;
};

/// One vertex buffer and one index buffer of hand-written code.
struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
};

/// A cube in a Geometry.
struct Cube {
    std::uint32_t geometry;
    std::uint32_t first_index;
    std::int32_t base_vertex;
};

/// What to draw with. The pipeline follows from the texture, so that is the material too.
struct Object {
    std::uint32_t pipeline;
    std::uint32_t texture;
    std::uint32_t mesh;
};

/// How much the objects of a scene differ.
enum class Variety : std::uint8_t {
    same,    ///< One mesh, texture and pipeline.
    mixed,   ///< 16 meshes, 64 textures and 4 pipelines, shuffled.
    sorted,  ///< The same, sorted.
    unique,  ///< A mesh each and a texture for every ten, sorted by texture.
};

/// Where the shader finds the data and the texture of an object.
enum class Feed : std::uint8_t {
    cbuffer,
    stream,
    bindless,  ///< In the stream too, followed by the index of the texture.
};

struct Scene {
    /// `bytes` is 16, 80 or 256.
    explicit Scene(Variety variety, std::uint32_t count = usual_object_count,
                   std::uint32_t bytes = usual_object_bytes);

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(objects.size()); }
    [[nodiscard]] std::uint32_t object_rows() const { return object_bytes / sizeof(Float4); }
    /// The macros that `scene_hlsl` needs.
    [[nodiscard]] std::vector<sky::Define> defines(Feed feed) const;

    std::uint32_t pipeline_count;
    std::uint32_t object_bytes;
    std::vector<Geometry> geometries;
    std::vector<Cube> meshes;
    std::vector<Texels> textures;
    std::vector<Object> objects;  ///< In the order of drawing.
    std::vector<Float4> data;     ///< `object_rows()` for each of them, handed over every frame.
};

/// The data of one object.
template <std::size_t rows>
using ObjectData = std::array<Float4, rows>;

/// The same for Feed::bindless.
template <std::size_t rows>
struct TexturedData {
    ObjectData<rows> data;
    std::uint32_t texture;
};

/// Calls `visit` with the scene's data as a pointer to ObjectData, since a program knows the size
/// of its objects when it is compiled.
template <class Visit>
void with_object_data(const Scene& scene, const Visit& visit) {
    const Float4* data = scene.data.data();
    switch (scene.object_rows()) {
        case 1: return visit(reinterpret_cast<const ObjectData<1>*>(data));
        case 5: return visit(reinterpret_cast<const ObjectData<5>*>(data));
        default: return visit(reinterpret_cast<const ObjectData<16>*>(data));
    }
}

/// Has the entries `vs`, and `pixel_entry` of each pipeline.
extern const std::string_view scene_hlsl;
std::string pixel_entry(std::uint32_t pipeline);

}  // namespace bench
