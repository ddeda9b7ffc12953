#include <skyblue/format.h>

#include <array>
#include <cstddef>

namespace sky {
namespace {

using enum Format;

constexpr auto formats = std::to_array<FormatInfo>({
    {rgba32_float, "rgba32_float", 16, 1, 4, Encoding::floating, 1},
    {rgba32_uint, "rgba32_uint", 16, 1, 4, Encoding::uint, 1},
    {rgba32_sint, "rgba32_sint", 16, 1, 4, Encoding::sint, 1},
    {rgb32_float, "rgb32_float", 12, 1, 3, Encoding::floating, 5},
    {rgb32_uint, "rgb32_uint", 12, 1, 3, Encoding::uint, 5},
    {rgb32_sint, "rgb32_sint", 12, 1, 3, Encoding::sint, 5},
    {rgba16_float, "rgba16_float", 8, 1, 4, Encoding::floating, 9},
    {rgba16_unorm, "rgba16_unorm", 8, 1, 4, Encoding::unorm, 9},
    {rgba16_uint, "rgba16_uint", 8, 1, 4, Encoding::uint, 9},
    {rgba16_snorm, "rgba16_snorm", 8, 1, 4, Encoding::snorm, 9},
    {rgba16_sint, "rgba16_sint", 8, 1, 4, Encoding::sint, 9},
    {rg32_float, "rg32_float", 8, 1, 2, Encoding::floating, 15},
    {rg32_uint, "rg32_uint", 8, 1, 2, Encoding::uint, 15},
    {rg32_sint, "rg32_sint", 8, 1, 2, Encoding::sint, 15},
    {d32_float_s8, "d32_float_s8", 8, 1, 2, Encoding::depth_stencil, 19},
    {rgb10a2_unorm, "rgb10a2_unorm", 4, 1, 4, Encoding::unorm, 23},
    {rgb10a2_uint, "rgb10a2_uint", 4, 1, 4, Encoding::uint, 23},
    {rg11b10_float, "rg11b10_float", 4, 1, 3, Encoding::floating, 26},
    {rgba8_unorm, "rgba8_unorm", 4, 1, 4, Encoding::unorm, 27},
    {rgba8_srgb, "rgba8_srgb", 4, 1, 4, Encoding::srgb, 27},
    {rgba8_uint, "rgba8_uint", 4, 1, 4, Encoding::uint, 27},
    {rgba8_snorm, "rgba8_snorm", 4, 1, 4, Encoding::snorm, 27},
    {rgba8_sint, "rgba8_sint", 4, 1, 4, Encoding::sint, 27},
    {rg16_float, "rg16_float", 4, 1, 2, Encoding::floating, 33},
    {rg16_unorm, "rg16_unorm", 4, 1, 2, Encoding::unorm, 33},
    {rg16_uint, "rg16_uint", 4, 1, 2, Encoding::uint, 33},
    {rg16_snorm, "rg16_snorm", 4, 1, 2, Encoding::snorm, 33},
    {rg16_sint, "rg16_sint", 4, 1, 2, Encoding::sint, 33},
    {d32_float, "d32_float", 4, 1, 1, Encoding::depth, 39},
    {r32_float, "r32_float", 4, 1, 1, Encoding::floating, 39},
    {r32_uint, "r32_uint", 4, 1, 1, Encoding::uint, 39},
    {r32_sint, "r32_sint", 4, 1, 1, Encoding::sint, 39},
    {d24_unorm_s8, "d24_unorm_s8", 4, 1, 2, Encoding::depth_stencil, 44},
    {rg8_unorm, "rg8_unorm", 2, 1, 2, Encoding::unorm, 48},
    {rg8_uint, "rg8_uint", 2, 1, 2, Encoding::uint, 48},
    {rg8_snorm, "rg8_snorm", 2, 1, 2, Encoding::snorm, 48},
    {rg8_sint, "rg8_sint", 2, 1, 2, Encoding::sint, 48},
    {r16_float, "r16_float", 2, 1, 1, Encoding::floating, 53},
    {d16_unorm, "d16_unorm", 2, 1, 1, Encoding::depth, 53},
    {r16_unorm, "r16_unorm", 2, 1, 1, Encoding::unorm, 53},
    {r16_uint, "r16_uint", 2, 1, 1, Encoding::uint, 53},
    {r16_snorm, "r16_snorm", 2, 1, 1, Encoding::snorm, 53},
    {r16_sint, "r16_sint", 2, 1, 1, Encoding::sint, 53},
    {r8_unorm, "r8_unorm", 1, 1, 1, Encoding::unorm, 60},
    {r8_uint, "r8_uint", 1, 1, 1, Encoding::uint, 60},
    {r8_snorm, "r8_snorm", 1, 1, 1, Encoding::snorm, 60},
    {r8_sint, "r8_sint", 1, 1, 1, Encoding::sint, 60},
    {a8_unorm, "a8_unorm", 1, 1, 1, Encoding::unorm, 65},
    {rgb9e5_float, "rgb9e5_float", 4, 1, 3, Encoding::floating, 67},
    {bc1_unorm, "bc1_unorm", 8, 4, 4, Encoding::unorm, 70},
    {bc1_srgb, "bc1_srgb", 8, 4, 4, Encoding::srgb, 70},
    {bc2_unorm, "bc2_unorm", 16, 4, 4, Encoding::unorm, 73},
    {bc2_srgb, "bc2_srgb", 16, 4, 4, Encoding::srgb, 73},
    {bc3_unorm, "bc3_unorm", 16, 4, 4, Encoding::unorm, 76},
    {bc3_srgb, "bc3_srgb", 16, 4, 4, Encoding::srgb, 76},
    {bc4_unorm, "bc4_unorm", 8, 4, 1, Encoding::unorm, 79},
    {bc4_snorm, "bc4_snorm", 8, 4, 1, Encoding::snorm, 79},
    {bc5_unorm, "bc5_unorm", 16, 4, 2, Encoding::unorm, 82},
    {bc5_snorm, "bc5_snorm", 16, 4, 2, Encoding::snorm, 82},
    {bgra8_unorm, "bgra8_unorm", 4, 1, 4, Encoding::unorm, 90},
    {bgra8_srgb, "bgra8_srgb", 4, 1, 4, Encoding::srgb, 90},
    {bc6h_ufloat, "bc6h_ufloat", 16, 4, 3, Encoding::floating, 94},
    {bc6h_float, "bc6h_float", 16, 4, 3, Encoding::floating, 94},
    {bc7_unorm, "bc7_unorm", 16, 4, 4, Encoding::unorm, 97},
    {bc7_srgb, "bc7_srgb", 16, 4, 4, Encoding::srgb, 97},
});

constexpr auto formats_by_value = [] {
    std::array<FormatInfo, 256> table{};
    for (const FormatInfo& info : formats) table[static_cast<std::size_t>(info.format)] = info;
    return table;
}();

Format twin(Format format, Encoding from, Encoding to) {
    const FormatInfo& info = format_info(format);
    if (info.encoding != from) return format;
    for (const FormatInfo& other : formats) {
        if (other.family == info.family && other.encoding == to) return other.format;
    }
    return format;
}

}  // namespace

const FormatInfo& format_info(Format format) {
    return formats_by_value[static_cast<std::size_t>(format)];
}

std::span<const FormatInfo> all_formats() { return formats; }

Format with_srgb(Format format) { return twin(format, Encoding::unorm, Encoding::srgb); }

Format without_srgb(Format format) { return twin(format, Encoding::srgb, Encoding::unorm); }

}  // namespace sky
