#include <utility>

#include "image/convert.h"
#include "image/decoders.h"
#include "image/masks.h"
#include "image/stb.h"

namespace sky {
namespace {

constexpr std::uint64_t tga_header_bytes = 18;

struct TgaHeader {
    explicit TgaHeader(ImageFile& file)
        : id_bytes(file.read<std::uint8_t>(0)),
          palettes(file.read<std::uint8_t>(1)),
          type(file.read<std::uint8_t>(2)),
          first_color(file.read<std::uint16_t>(3)),
          colors(file.read<std::uint16_t>(5)),
          color_bits(file.read<std::uint8_t>(7)),
          width(file.read<std::uint16_t>(12)),
          height(file.read<std::uint16_t>(14)),
          pixel_bits(file.read<std::uint8_t>(16)),
          descriptor(file.read<std::uint8_t>(17)) {}

    [[nodiscard]] bool is_run_length_coded() const { return (type & 8) != 0; }
    [[nodiscard]] bool declares_alpha() const { return (descriptor & 0xf) != 0; }
    [[nodiscard]] bool is_right_to_left() const { return (descriptor & 0x10) != 0; }

    std::uint32_t id_bytes, palettes, type, first_color, colors, color_bits;
    std::uint32_t width, height, pixel_bits, descriptor;
};

bool is_tga_depth(std::uint32_t bits) {
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// Where the last pixel ends. stb_image would take missing ones for black.
std::uint64_t find_end_of_pixels(ImageFile& file, const TgaHeader& header) {
    const std::uint64_t pixels = std::uint64_t{header.width} * header.height;
    const std::uint64_t pixel_bytes = (header.pixel_bits + 7) / 8;
    std::uint64_t at =
        tga_header_bytes + header.id_bytes +
        std::uint64_t{header.palettes} * header.colors * ((header.color_bits + 7) / 8);
    if (!header.is_run_length_coded()) return at + pixels * pixel_bytes;
    for (std::uint64_t done = 0; done < pixels;) {
        const auto packet = file.read<std::uint8_t>(at);
        const std::uint64_t count = std::min<std::uint64_t>((packet & 0x7f) + 1, pixels - done);
        at += 1 + ((packet & 0x80) != 0 ? 1 : count) * pixel_bytes;
        done += count;
    }
    return at;
}

}  // namespace

bool is_tga(ImageFile& file) {
    if (file.size() < tga_header_bytes) return false;
    const TgaHeader header(file);
    const std::uint32_t kind = header.type & ~8U;
    const bool is_direct = header.palettes == 0 && (kind == 2 || kind == 3);
    const bool is_indexed = header.palettes == 1 && kind == 1 && is_tga_depth(header.color_bits);
    return (is_direct || is_indexed) && is_tga_depth(header.pixel_bits);
}

Image decode_tga(ImageFile& file) {
    const TgaHeader header(file);
    const Shape shape{
        .format = Format::rgba8_unorm, .width = header.width, .height = header.height};
    file.require_valid(shape);
    if (header.palettes == 1 && header.first_color != 0) {
        file.refuse(ErrorCode::unsupported_format,
                    "is a TGA file whose palette does not start at 0. Save it as true colour");
    }
    const auto stream = file.bytes(0, find_end_of_pixels(file, header));
    Image image = decode_with_stb(file, stream, shape).image;
    if (!header.declares_alpha()) make_opaque_if_invisible(image);
    return orient(std::move(image), {.flip_x = header.is_right_to_left()});
}

}  // namespace sky
