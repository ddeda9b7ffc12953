#pragma once

#include <array>
#include <cstdint>

#include "support/gpu.h"

// A quad, a shader that places and tints it, and a target: enough for most tests.
namespace test {

using Float4 = std::array<float, 4>;
using Words = std::vector<std::uint32_t>;

inline constexpr sky::Rgba8 black{0, 0, 0, 255};
inline constexpr sky::Rgba8 white{255, 255, 255, 255};
inline constexpr sky::Rgba8 red{255, 0, 0, 255};
inline constexpr sky::Rgba8 green{0, 255, 0, 255};
inline constexpr sky::Rgba8 blue{0, 0, 255, 255};

/// A rectangle in the pixels of a 16x16 target.
struct Box {
    Float4 place{0, 0, 16, 16};  ///< Left, top, width and height.
    sky::Color color = sky::colors::white;
    float depth = 0.5f;
};

struct Corner {
    float x;
    float y;
};

/// Counter-clockwise on screen.
inline constexpr std::array<Corner, 4> corners{{{0, 0}, {0, 1}, {1, 0}, {1, 1}}};
inline constexpr std::array<std::uint16_t, 6> corner_indices{0, 1, 2, 2, 1, 3};

/// `vs` for a Box on a quad, and `to_clip`, which takes pixels. Add a `ps`.
inline constexpr std::string_view box_vertex_shader = R"(
float4 to_clip(float2 pixel, float depth) { return float4(pixel.x / 8 - 1, 1 - pixel.y / 8, depth, 1); }
struct Varyings { float4 color : COLOR; float2 uv : TEXCOORD; float4 position : SV_Position; };
Varyings vs(float2 corner : POSITION, float4 place : OBJECT_PLACE, float4 color : OBJECT_COLOR,
            float depth : OBJECT_DEPTH) {
    Varyings v = {color, corner, to_clip(place.xy + corner * place.zw, depth)};
    return v;
})";

/// `vs` for three vertices that cover the target.
inline constexpr std::string_view screen_vertex_shader = R"(
float4 vs(uint id : SV_VertexID) : SV_Position { return float4(id == 2 ? 3 : -1, id == 1 ? -3 : 1, 0.5, 1); }
)";

inline constexpr std::string_view plain_pixel_shader =
    "float4 ps(Varyings v) : SV_Target { return v.color; }";

inline constexpr std::string_view textured_pixel_shader = R"(
Texture2D albedo;
SamplerState point_clamp;
float4 ps(Varyings v) : SV_Target { return v.color * albedo.Sample(point_clamp, v.uv); })";

struct Scene {
    explicit Scene(sky::Device& device = test::gpu()) : gpu(device) {}

    [[nodiscard]] sky::Pipeline boxes(const sky::PipelineDesc& desc = {},
                                      std::string_view pixel_shader = plain_pixel_shader) const {
        return gpu.create_pipeline(std::string(box_vertex_shader).append(pixel_shader), desc);
    }

    [[nodiscard]] sky::Pipeline screen(std::string_view pixel_shader,
                                       const sky::PipelineDesc& desc = {}) const {
        return gpu.create_pipeline(std::string(screen_vertex_shader).append(pixel_shader), desc);
    }

    [[nodiscard]] sky::Texture make_target(sky::Format format = sky::Format::rgba8_unorm,
                                           std::string_view name = "picture") const {
        return gpu.create_texture(
            {.name = name, .size = {16, 16}, .format = format, .target = true});
    }

    [[nodiscard]] sky::Texture solid(const sky::Rgba8& color) const {
        return gpu.create_texture(
            {.name = "solid", .size = {1, 1}, .format = sky::Format::rgba8_unorm}, color);
    }

    /// Starts a pass that clears `target` to black.
    sky::Pass begin(sky::PassDesc desc = {}) {
        if (desc.targets.views().empty()) desc.targets = target;
        desc.clear = desc.clear.value_or(sky::colors::black);
        return list.render(desc);
    }

    /// Submits the list and starts another.
    void submit() {
        gpu.submit(list);
        list = gpu.record();
    }

    sky::Image picture() {
        submit();
        return gpu.read(target);
    }

    sky::Device& gpu;
    sky::Texture target = make_target();
    sky::Mesh quad = gpu.create_mesh(corners, corner_indices, {.name = "quad"});
    sky::CommandList list = gpu.record();
};

/// Counts the native draws that `action` submits.
template <class Action>
std::uint64_t native_draws(sky::Device& device, const Action& action) {
    const std::uint64_t before = device.statistics().total.native_draws;
    action();
    return device.statistics().total.native_draws - before;
}

}  // namespace test
