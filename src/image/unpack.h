#pragma once

#include <skyblue/format.h>

#include <array>
#include <cstddef>
#include <span>

namespace sky {

/// Red, green, blue and alpha.
using Rgba32f = std::array<float, 4>;

/// Reads `values.size()` texels of an uncompressed format as a shader would, but leaves sRGB
/// encoded. Channels that the format lacks are 0, or 1 for alpha. Stencil is left out.
void unpack_texels(Format format, const std::byte* texels, std::span<Rgba32f> values);

}  // namespace sky
