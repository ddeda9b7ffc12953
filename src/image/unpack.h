#pragma once

#include <skyblue/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace sky {

/// Red, green, blue and alpha.
using Rgba32f = std::array<float, 4>;

/// Reads `values.size()` texels of an uncompressed format as a shader would, but leaves sRGB
/// encoded. Channels that the format lacks are 0, or 1 for alpha. Stencil is left out.
void unpack_texels(Format format, const std::byte* texels, std::span<Rgba32f> values);

/// Rounds a value from 0 to 1 to a number of steps. NaN gives 0.
inline std::size_t quantize(float value, float steps) {
    return value > 0 ? static_cast<std::size_t>(std::min(value, 1.0f) * steps * 2 + 1) / 2 : 0;
}

}  // namespace sky
