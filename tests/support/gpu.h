#pragma once

#include <skyblue/device.h>

#include <cstdint>
#include <string>

#include "support/support.h"

namespace test {

/// The device that `--api`, `--adapter` and `--hardware least` ask for.
sky::DeviceDesc device_desc();

/// One such device, shared by the tests of a program.
sky::Device& gpu();

/// Checks one texel of an image with four 8-bit channels.
void check_pixel(const sky::Image& image, std::uint32_t x, std::uint32_t y,
                 const sky::Rgba8& expected, int tolerance = 0);

/// The largest difference of any byte of two images of one shape.
int max_difference(const sky::Image& first, const sky::Image& second);

}  // namespace test
