#pragma once

#include <array>
#include <vector>

#include "support/gpu.h"

namespace test {

/// Red, green, blue and alpha in linear light.
using Light = std::array<double, 4>;

/// An image whose texels are all these bytes.
sky::Image repeated(const sky::Shape& shape, std::initializer_list<std::uint8_t> texel);

/// An image of random texels, from 0 to 1 if they are floats of 32 bits.
sky::Image random_image(const sky::Shape& shape);

/// One level of one layer of an uncompressed image.
std::vector<Light> light_of(const sky::Image& image, std::uint32_t mip = 0,
                            std::uint32_t layer = 0);

/// The first texel of a level, as the GPU holds it.
sky::Rgba8 first_pixel(const sky::Texture& texture, std::uint32_t mip = 0, std::uint32_t layer = 0);

/// What a compute shader gets for `expression`, in which `source` is a Texture2D and `probe` a
/// sampler of that type.
std::array<float, 4> sample(const std::string& expression, sky::Bindings bindings,
                            std::string_view sampler = "SamplerState probe");

}  // namespace test
