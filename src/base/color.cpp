#include <skyblue/color.h>

#include <cmath>

namespace sky {

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

Color Color::from_srgb(std::uint8_t red, std::uint8_t green, std::uint8_t blue,
                       std::uint8_t alpha) {
    const auto unit = [](std::uint8_t value) { return static_cast<float>(value) / 255; };
    return {srgb_to_linear(unit(red)), srgb_to_linear(unit(green)), srgb_to_linear(unit(blue)),
            unit(alpha)};
}

}  // namespace sky
