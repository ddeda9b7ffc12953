#include "base/text.h"
#include "image/decoders.h"
#include "image/png/checksums.h"
#include "image/stb.h"

namespace sky {
namespace {

constexpr std::uint64_t best_deflate_ratio = 1032;

/// Checks the chunks that make the picture, which stb_image does not. Returns how many bytes of
/// compressed texels they hold.
std::uint64_t check_chunks(ImageFile& file) {
    std::uint64_t compressed = 0;
    for (std::uint64_t at = png_signature.size();;) {
        const std::uint64_t length = file.read_big_endian<std::uint32_t>(at);
        const std::string_view type = file.text(at + 4, 4);
        const auto crc = file.read_big_endian<std::uint32_t>(at + 8 + length);
        const bool is_critical = (type[0] & 0x20) == 0;
        if ((is_critical || type == "tRNS") && crc != chunk_crc(file.bytes(at + 4, length + 4))) {
            file.reject(concat("the chunk at byte ", at, " fails its checksum"));
        }
        if (type == "IEND") return compressed;
        if (type == "IDAT") compressed += length;
        at += length + 12;
    }
}

std::uint32_t png_channels(std::uint8_t color_type) {
    return (color_type == 2 || color_type == 6 ? 3 : 1) + (color_type >= 4 ? 1 : 0);
}

}  // namespace

Image decode_png(ImageFile& file) {
    if (file.text(12, 4) == "CgBI") {
        file.refuse(ErrorCode::unsupported_format,
                    "is Apple's variant of PNG for iOS apps. Use the file that it was made from");
    }
    if (file.text(12, 4) != "IHDR") file.reject("it does not start with a header chunk");
    const auto bits = file.read<std::uint8_t>(24);
    const Shape shape{.format = bits == 16 ? Format::rgba16_unorm : Format::rgba8_unorm,
                      .width = file.read_big_endian<std::uint32_t>(16),
                      .height = file.read_big_endian<std::uint32_t>(20)};
    file.require_valid(shape);

    const std::uint64_t inflated = std::uint64_t{shape.width} * shape.height * bits *
                                   png_channels(file.read<std::uint8_t>(25)) / 8;
    if (inflated > check_chunks(file) * best_deflate_ratio) {
        file.reject(
            concat("it has too little data for ", Size{shape.width, shape.height}, " pixels"));
    }
    return decode_with_stb(file, file.rest(0), shape).image;
}

}  // namespace sky
