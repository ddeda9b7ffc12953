#pragma once

#include <skyblue/color.h>

#include <cstdint>

namespace sky {

/// A test of a new value against a stored one. `off` is no test at all.
enum class Compare : std::uint8_t {
    off,
    never,
    less,
    equal,
    less_equal,
    greater,
    not_equal,
    greater_equal,
    always,
};

/// How neighbouring texels or mip levels are combined.
enum class Filter : std::uint8_t { point, linear };

/// What lies outside a texture.
enum class Address : std::uint8_t { wrap, mirror, clamp, border, mirror_once };

/// How a shader samples a texture. It is a plain value: equal samplers share one native object.
///
/// A sampler that nothing sets is made from the words of its HLSL name, in any letter case:
/// `point`, `linear` or `anisotropic` (or `aniso`), with `wrap`, `clamp`, `mirror` or `border`.
/// So `linear_wrap` and `gsamPointClamp` need no C++. A SamplerComparisonState tests `less_equal`
/// (`greater_equal` with the word `greater`), and is linear and clamped unless its name differs.
struct Sampler {
    Filter minify = Filter::linear;
    Filter magnify = Filter::linear;
    Filter mip = Filter::linear;
    Address address_u = Address::wrap;
    Address address_v = address_u;
    Address address_w = address_u;
    std::uint32_t anisotropy = 1;  ///< Up to 16. More than 1 implies linear filters.
    Compare compare = Compare::off;
    Color border = colors::transparent;
    float lod_bias = 0;
    float min_lod = 0;
    float max_lod = 1000;

    friend bool operator==(const Sampler&, const Sampler&) = default;
};

}  // namespace sky
