#include "image/dds/storage.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace sky::dds {
namespace {

using enum Format;

constexpr MaskLayout bgrx8{32, {0xff0000, 0xff00, 0xff, 0}};
constexpr MaskLayout rgba8{32, {0xff, 0xff00, 0xff0000, 0xff000000}};
constexpr MaskLayout rg16{32, {0xffff, 0xffff0000, 0, 0}};
constexpr MaskLayout luminance_alpha8{16, {0xff, 0xff, 0xff, 0xff00}};
constexpr MaskLayout rg8{16, {0xff, 0xff00, 0, 0}};

/// DXGI formats that not every device has.
constexpr auto masks_by_dxgi_format = std::to_array<std::pair<std::uint32_t, MaskLayout>>({
    {85, {16, {0xf800, 0x7e0, 0x1f, 0}}},
    {86, {16, {0x7c00, 0x3e0, 0x1f, 0x8000}}},
    {88, bgrx8},
    {92, bgrx8},
    {93, bgrx8},
    {115, {16, {0xf00, 0xf0, 0xf, 0xf000}}},
    {191, {16, {0xf000, 0xf00, 0xf0, 0xf}}},
});

constexpr auto storage_by_code = std::to_array<std::pair<std::uint32_t, Storage>>({
    {four_cc("DXT1"), {bc1_unorm}},
    {four_cc("DXT2"), {.format = bc2_unorm, .quirk = Quirk::premultiplied}},
    {four_cc("DXT3"), {bc2_unorm}},
    {four_cc("DXT4"), {.format = bc3_unorm, .quirk = Quirk::premultiplied}},
    {four_cc("DXT5"), {bc3_unorm}},
    {four_cc("RXGB"), {.format = bc3_unorm, .quirk = Quirk::red_in_alpha}},
    {four_cc("ATI1"), {bc4_unorm}},
    {four_cc("BC4U"), {bc4_unorm}},
    {four_cc("BC4S"), {bc4_snorm}},
    {four_cc("ATI2"), {bc5_unorm}},
    {four_cc("A2XY"), {bc5_unorm}},
    {four_cc("BC5U"), {bc5_unorm}},
    {four_cc("BC5S"), {bc5_snorm}},
    {four_cc("BC6H"), {bc6h_ufloat}},
    {four_cc("BC7L"), {bc7_unorm}},
    {four_cc({"BC7\0", 4}), {bc7_unorm}},
    {36, {rgba16_unorm}},
    {110, {rgba16_snorm}},
    {111, {r16_float}},
    {112, {rg16_float}},
    {113, {rgba16_float}},
    {114, {r32_float}},
    {115, {rg32_float}},
    {116, {rgba32_float}},
});

constexpr auto unsigned_formats = std::to_array<std::pair<MaskLayout, Format>>({
    {rgba8, rgba8_unorm},
    {{32, {0xff0000, 0xff00, 0xff, 0xff000000}}, bgra8_unorm},
    {{32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}}, rgb10a2_unorm},
    {rg16, rg16_unorm},
    {rg8, rg8_unorm},
    {{32, {0xffffffff, 0, 0, 0}}, r32_float},
    {{16, {0xffff, 0, 0, 0}}, r16_unorm},
    {{8, {0xff, 0, 0, 0}}, r8_unorm},
    {{8, {0, 0, 0, 0xff}}, a8_unorm},
});

constexpr auto signed_formats = std::to_array<std::pair<MaskLayout, Format>>({
    {rgba8, rgba8_snorm},
    {rg16, rg16_snorm},
    {rg8, rg8_snorm},
});

template <class Table, class Key>
auto look_up(const Table& table, const Key& key) {
    const auto found = std::ranges::find(table, key, &Table::value_type::first);
    return found != table.end() ? std::optional(found->second) : std::nullopt;
}

[[noreturn]] void refuse_storage(const ImageFile& file, std::string_view storage) {
    file.refuse(ErrorCode::unsupported_format,
                concat("is a DDS file of ", storage,
                       ", which Skyblue does not read. Convert it to RGBA or BC7"));
}

/// The format as which shaders read a typeless or depth format.
Format typed_member(std::uint32_t family) {
    for (const Encoding encoding : {Encoding::unorm, Encoding::floating}) {
        for (const FormatInfo& info : all_formats()) {
            if (info.family == family && info.encoding == encoding) return info.format;
        }
    }
    return unknown;
}

std::string spell_code(std::uint32_t code) {
    const std::string_view letters = as_text(std::as_bytes(std::span(&code, 1)));
    const bool is_text = std::ranges::all_of(letters, [](char c) { return c >= ' ' && c <= '~'; });
    return is_text ? std::string(letters) : concat(code);
}

/// The masks that the writer meant.
MaskLayout intended_masks(const Header& header) {
    const PixelFormat& stated = header.pixel_format;
    MaskLayout layout{stated.bits, stated.masks};
    auto& [red, green, blue, alpha] = layout.masks;
    if (!stated.has(PixelFormat::alpha_pixels | PixelFormat::alpha_only |
                    PixelFormat::signed_values)) {
        alpha = 0;
    }
    if (stated.has(PixelFormat::luminance)) {
        green = blue = red;
        if (layout.bits == 8 && (red | alpha) == 0xffff) layout.bits = 16;
    } else if (stated.has(PixelFormat::alpha_only) && !stated.has(PixelFormat::rgb)) {
        red = green = blue = 0;
    }
    // D3DX swaps the red and blue masks of 10-bit formats, and all but NVIDIA's tools copy it.
    if (green == 0xffc00 && header.reserved[9] != four_cc("NVTT")) std::swap(red, blue);
    return layout;
}

}  // namespace

Storage modern_storage(const ImageFile& file, std::uint32_t dxgi_format) {
    if (const auto masks = look_up(masks_by_dxgi_format, dxgi_format)) return {.masks = masks};
    const FormatInfo& info =
        format_info(dxgi_format < 256 ? static_cast<Format>(dxgi_format) : unknown);
    Format format = info.format;
    if (format == unknown) format = typed_member(dxgi_format);
    if (info.is_depth()) format = typed_member(info.family);
    if (format == unknown) refuse_storage(file, concat("DXGI format ", dxgi_format));
    return {format};
}

Storage legacy_storage(const ImageFile& file, const Header& header, Content content) {
    const PixelFormat& stated = header.pixel_format;
    if (stated.code != 0 && (stated.has(PixelFormat::has_code) || stated.bits == 0)) {
        if (const auto storage = look_up(storage_by_code, stated.code)) return *storage;
        if (!stated.has(PixelFormat::rgb)) {
            refuse_storage(file, concat("format ", spell_code(stated.code)));
        }
    }
    if (stated.has(PixelFormat::paletted | PixelFormat::yuv | PixelFormat::signed_with_luminance)) {
        refuse_storage(file, "palette indices, YUV or bump luminance");
    }
    const MaskLayout layout = intended_masks(header);
    if (!layout.is_valid()) file.reject("its colour masks make no sense");
    if (stated.has(PixelFormat::signed_values)) {
        if (const auto format = look_up(signed_formats, layout)) return {*format};
        refuse_storage(file, "signed channels of unequal size");
    }
    // This header has no code for rg8_unorm, so Microsoft's tools write it as luminance and alpha.
    if (content == Content::data && layout == luminance_alpha8) return {rg8_unorm};
    if (const auto format = look_up(unsigned_formats, layout)) return {*format};
    return {.masks = layout};
}

}  // namespace sky::dds
