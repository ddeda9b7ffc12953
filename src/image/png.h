#pragma once

#include <skyblue/image.h>

#include <vector>

namespace sky {

/// The PNG file of the first slice of an RGBA image with 8-bit channels.
std::vector<std::byte> encode_png(const Image& image);

}  // namespace sky
