#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The layout of a DDS file, from Microsoft's "Programming Guide for DDS".
namespace sky::dds {

constexpr std::uint32_t four_cc(std::string_view letters) {
    std::uint32_t code = 0;
    for (int i = 3; i >= 0; --i) code = code << 8 | static_cast<std::uint8_t>(letters[i]);
    return code;
}

/// DDS_PIXELFORMAT.
struct PixelFormat {
    static constexpr std::uint32_t alpha_pixels = 0x1;
    static constexpr std::uint32_t alpha_only = 0x2;
    static constexpr std::uint32_t has_code = 0x4;
    static constexpr std::uint32_t paletted = 0x28;
    static constexpr std::uint32_t rgb = 0x40;
    static constexpr std::uint32_t yuv = 0x200;
    static constexpr std::uint32_t luminance = 0x20000;
    static constexpr std::uint32_t signed_with_luminance = 0x40000;
    static constexpr std::uint32_t signed_values = 0x80000;

    std::uint32_t size = 32;
    std::uint32_t flags = 0;
    std::uint32_t code = 0;  ///< Four letters, or a D3DFORMAT.
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};

    [[nodiscard]] constexpr bool has(std::uint32_t any) const { return (flags & any) != 0; }
};

/// The signature and DDS_HEADER.
struct Header {
    static constexpr std::uint32_t required_flags = 0x1007;
    static constexpr std::uint32_t has_pitch = 0x8;
    static constexpr std::uint32_t has_mips = 0x20000;
    static constexpr std::uint32_t has_linear_size = 0x80000;
    static constexpr std::uint32_t has_depth = 0x800000;

    static constexpr std::uint32_t caps_complex = 0x8;
    static constexpr std::uint32_t caps_texture = 0x1000;
    static constexpr std::uint32_t caps_mips = 0x400000;

    static constexpr std::uint32_t caps2_cube = 0x200;
    static constexpr std::uint32_t caps2_faces = 0xfc00;
    static constexpr std::uint32_t caps2_volume = 0x200000;

    std::uint32_t signature = four_cc("DDS ");
    std::uint32_t size = 124;
    std::uint32_t flags = required_flags;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch_or_linear_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t mips = 0;
    std::array<std::uint32_t, 11> reserved{};
    PixelFormat pixel_format{};
    std::uint32_t caps = caps_texture;
    std::uint32_t caps2 = 0;
    std::array<std::uint32_t, 3> unused{};
};
static_assert(sizeof(Header) == 128);

/// DDS_HEADER_DXT10, which follows if the pixel format's code is "DX10".
struct Extension {
    static constexpr std::uint32_t line = 2;
    static constexpr std::uint32_t plane = 3;
    static constexpr std::uint32_t volume = 4;

    static constexpr std::uint32_t cube_flag = 0x4;

    std::uint32_t format = 0;  ///< A DXGI_FORMAT.
    std::uint32_t dimension = plane;
    std::uint32_t flags = 0;
    std::uint32_t array_size = 1;
    std::uint32_t alpha_mode = 0;
};

}  // namespace sky::dds
