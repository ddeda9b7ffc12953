#pragma once

#include <skyblue/material.h>
#include <skyblue/path.h>
#include <skyblue/sampler.h>
#include <skyblue/shader.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sky {

/// The most colour targets in a pass.
inline constexpr std::uint32_t max_targets = 8;

/// The depth test. For reversed Z use `greater`, and `.clear_depth = 0` in the pass.
using Depth = Compare;

/// Which triangles are dropped.
enum class Cull : std::uint8_t { none, front, back };

/// The order of a front face's vertices on screen.
enum class Winding : std::uint8_t { counter_clockwise, clockwise };

/// What a colour is multiplied by before blending.
enum class Factor : std::uint8_t {
    zero,
    one,
    source,
    inverse_source,
    source_alpha,
    inverse_source_alpha,
    target_alpha,
    inverse_target_alpha,
    target,
    inverse_target,
    constant,  ///< From Pass::set_blend_constant.
    inverse_constant,
};

/// How the weighted source and target are combined.
enum class BlendOp : std::uint8_t { add, subtract, reverse_subtract, minimum, maximum };

/// `source * shader's output  op  target * stored value`
struct BlendEquation {
    Factor source = Factor::one;
    Factor target = Factor::zero;
    BlendOp op = BlendOp::add;

    friend bool operator==(const BlendEquation&, const BlendEquation&) = default;
};

/// How a shader's output reaches one target. The default replaces what is there.
struct Blend {
    BlendEquation color{};
    BlendEquation alpha = color;
    std::uint8_t write_mask = 0xf;  ///< Red is bit 0, alpha bit 3.

    /// Whether the result is anything but the shader's output.
    [[nodiscard]] constexpr bool enabled() const noexcept {
        return color != BlendEquation{} || alpha != BlendEquation{};
    }

    friend bool operator==(const Blend&, const Blend&) = default;
};

/// The usual ways to blend.
namespace blend {
inline constexpr Blend alpha{{Factor::source_alpha, Factor::inverse_source_alpha},
                             {Factor::one, Factor::inverse_source_alpha}};
inline constexpr Blend premultiplied{{Factor::one, Factor::inverse_source_alpha}};
inline constexpr Blend additive{{Factor::one, Factor::one}};
inline constexpr Blend multiply{{Factor::target, Factor::zero}};
inline constexpr Blend no_color{.write_mask = 0};
}  // namespace blend

/// What happens to a stencil value.
enum class StencilOp : std::uint8_t {
    keep,
    zero,
    replace,
    increment_clamp,
    decrement_clamp,
    invert,
    increment,
    decrement,
};

/// The stencil test of one side, against Pass::set_stencil_reference.
struct StencilFace {
    Compare test = Compare::always;
    StencilOp pass = StencilOp::keep;
    StencilOp fail = StencilOp::keep;
    StencilOp depth_fail = StencilOp::keep;

    friend bool operator==(const StencilFace&, const StencilFace&) = default;
};

/// The stencil test. The default does nothing.
struct Stencil {
    StencilFace front{};
    StencilFace back = front;
    std::uint8_t read_mask = 0xff;
    std::uint8_t write_mask = 0xff;

    /// Whether either side tests or writes.
    [[nodiscard]] constexpr bool enabled() const noexcept {
        return front != StencilFace{} || back != StencilFace{};
    }

    friend bool operator==(const Stencil&, const Stencil&) = default;
};

/// Pushes depth away from the camera, as shadow maps need.
struct DepthBias {
    std::int32_t constant = 0;  ///< In steps of the depth format.
    float slope = 0;
    float clamp = 0;

    friend bool operator==(const DepthBias&, const DepthBias&) = default;
};

/// Describes a pipeline. Target formats and the mesh layout are found when it first draws.
struct PipelineDesc {
    std::string name{};  ///< Empty takes the file's name.
    Entries entries{};
    std::vector<Define> defines{};
    std::vector<Path> include_folders{};  ///< Searched after the including file's own folder.
    /// The cbuffer that receives the last argument of Pass::draw, for HLSL with no `OBJECT_`
    /// inputs. Such draws are never merged.
    std::string object_cbuffer{};

    Depth depth = Depth::off;
    bool depth_write = true;  ///< Counts only with a depth test, and a writable depth target.
    DepthBias depth_bias{};
    bool depth_clip = true;
    Stencil stencil{};
    Cull cull = Cull::none;
    Winding front = Winding::counter_clockwise;
    bool wireframe = false;
    Blend blend{};                      ///< For every target that `target_blend` does not list.
    std::vector<Blend> target_blend{};  ///< For the first targets, one each.
    bool alpha_to_coverage = false;
};

/// Shaders and fixed state, for drawing or for compute. It is a material with no values yet.
class Pipeline : public Material {};

}  // namespace sky
