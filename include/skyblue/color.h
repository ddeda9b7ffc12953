#pragma once

#include <cstdint>

namespace sky {

/// A colour in linear light, as shaders see it. Alpha is not premultiplied.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    /// The colour that reaches an sRGB screen as these 8-bit values.
    static Color from_srgb(std::uint8_t red, std::uint8_t green, std::uint8_t blue,
                           std::uint8_t alpha = 255);

    friend bool operator==(const Color&, const Color&) = default;
};

/// Decodes an sRGB value from 0 to 1.
float srgb_to_linear(float encoded);

/// Encodes a linear value from 0 to 1.
float linear_to_srgb(float linear);

/// A few colours by name. All but `transparent` are opaque.
namespace colors {
inline constexpr Color transparent{0, 0, 0, 0};
inline constexpr Color black{0, 0, 0};
inline constexpr Color white{1, 1, 1};
inline constexpr Color red{1, 0, 0};
inline constexpr Color green{0, 1, 0};
inline constexpr Color blue{0, 0, 1};
/// (135, 206, 235) on screen.
inline constexpr Color sky_blue{0.242281f, 0.617207f, 0.830770f};
}  // namespace colors

}  // namespace sky
