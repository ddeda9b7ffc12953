#pragma once

#include <skyblue/image.h>

// Arithmetic on pictures of 8-bit sRGB. Filters work in linear light, and errors are in levels.
namespace lab {

/// The mean of each square of `factor` by `factor` pixels.
sky::Image shrink(const sky::Image& image, std::uint32_t factor);

/// Bilinear scaling.
sky::Image stretch(const sky::Image& image, sky::Size size);

/// The root of the mean squared difference of red, green and blue.
double rms_error(const sky::Image& first, const sky::Image& second);

}  // namespace lab
