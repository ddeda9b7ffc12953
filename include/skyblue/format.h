#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace sky {

/// The layout of a texel or a vertex attribute. Each value equals its DXGI_FORMAT.
enum class Format : std::uint8_t {
    unknown = 0,
    rgba32_float = 2,
    rgba32_uint = 3,
    rgba32_sint = 4,
    rgb32_float = 6,
    rgb32_uint = 7,
    rgb32_sint = 8,
    rgba16_float = 10,
    rgba16_unorm = 11,
    rgba16_uint = 12,
    rgba16_snorm = 13,
    rgba16_sint = 14,
    rg32_float = 16,
    rg32_uint = 17,
    rg32_sint = 18,
    d32_float_s8 = 20,
    rgb10a2_unorm = 24,
    rgb10a2_uint = 25,
    rg11b10_float = 26,
    rgba8_unorm = 28,
    rgba8_srgb = 29,
    rgba8_uint = 30,
    rgba8_snorm = 31,
    rgba8_sint = 32,
    rg16_float = 34,
    rg16_unorm = 35,
    rg16_uint = 36,
    rg16_snorm = 37,
    rg16_sint = 38,
    d32_float = 40,
    r32_float = 41,
    r32_uint = 42,
    r32_sint = 43,
    d24_unorm_s8 = 45,
    rg8_unorm = 49,
    rg8_uint = 50,
    rg8_snorm = 51,
    rg8_sint = 52,
    r16_float = 54,
    d16_unorm = 55,
    r16_unorm = 56,
    r16_uint = 57,
    r16_snorm = 58,
    r16_sint = 59,
    r8_unorm = 61,
    r8_uint = 62,
    r8_snorm = 63,
    r8_sint = 64,
    a8_unorm = 65,
    rgb9e5_float = 67,
    bc1_unorm = 71,
    bc1_srgb = 72,
    bc2_unorm = 74,
    bc2_srgb = 75,
    bc3_unorm = 77,
    bc3_srgb = 78,
    bc4_unorm = 80,
    bc4_snorm = 81,
    bc5_unorm = 83,
    bc5_snorm = 84,
    bgra8_unorm = 87,
    bgra8_srgb = 91,
    bc6h_ufloat = 95,
    bc6h_float = 96,
    bc7_unorm = 98,
    bc7_srgb = 99,
};

/// How a format's bits become numbers.
enum class Encoding : std::uint8_t {
    unorm,
    srgb,
    snorm,
    floating,
    uint,
    sint,
    depth,
    depth_stencil
};

/// Facts about a format.
struct FormatInfo {
    Format format = Format::unknown;
    std::string_view name = "unknown";
    std::uint8_t bytes = 0;  ///< Of one texel, or of one block if compressed.
    std::uint8_t block = 1;  ///< Texels along a block's side: 4 if compressed, else 1.
    std::uint8_t channels = 0;
    Encoding encoding = Encoding::unorm;
    std::uint8_t family = 0;  ///< The typeless DXGI_FORMAT that holds the same bits.

    /// The kind of format. One with stencil counts as depth too.
    [[nodiscard]] constexpr bool is_compressed() const noexcept { return block > 1; }
    [[nodiscard]] constexpr bool has_stencil() const noexcept {
        return encoding == Encoding::depth_stencil;
    }
    [[nodiscard]] constexpr bool is_depth() const noexcept {
        return encoding == Encoding::depth || has_stencil();
    }
    [[nodiscard]] constexpr bool is_integer() const noexcept {
        return encoding == Encoding::uint || encoding == Encoding::sint;
    }
    /// The bytes in a tightly packed row of texels or blocks.
    [[nodiscard]] constexpr std::uint32_t row_bytes(std::uint32_t width) const noexcept {
        return rows(width) * bytes;
    }
    /// The rows of texels or blocks that cover a height.
    [[nodiscard]] constexpr std::uint32_t rows(std::uint32_t height) const noexcept {
        return (height + block - 1) / block;
    }
};

/// The facts about a format, or about `unknown` for a value that is none.
const FormatInfo& format_info(Format format);

/// Every format but `unknown`.
std::span<const FormatInfo> all_formats();

/// The sRGB twin of a UNORM format. Any other format is returned as it is.
Format with_srgb(Format format);

/// The UNORM twin of an sRGB format. Any other format is returned as it is.
Format without_srgb(Format format);

}  // namespace sky
