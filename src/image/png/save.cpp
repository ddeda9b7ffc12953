#include <skyblue/color.h>
#include <skyblue/image.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/files.h"
#include "base/text.h"
#include "image/bytes.h"
#include "image/decoders.h"
#include "image/png/checksums.h"
#include "image/png/deflate.h"
#include "image/unpack.h"

namespace sky {
namespace {

using namespace std::string_view_literals;

std::uint8_t to_byte(float value) { return static_cast<std::uint8_t>(quantize(value, 255)); }

std::uint8_t to_srgb_byte(float linear) {
    constexpr std::size_t steps = 65535;
    static const std::vector<std::uint8_t> table = [] {
        std::vector<std::uint8_t> bytes(steps + 1);
        for (std::size_t i = 0; i <= steps; ++i) {
            bytes[i] = to_byte(linear_to_srgb(static_cast<float>(i) / steps));
        }
        return bytes;
    }();
    return table[quantize(linear, steps)];
}

Rgba8 to_pixel(const Rgba32f& value, const FormatInfo& info, Content content) {
    const bool is_light = info.encoding == Encoding::floating && content == Content::color;
    Rgba8 pixel{0, 0, 0, 255};
    for (std::size_t i = 0; i < std::max<std::size_t>(info.channels, 3); ++i) {
        if (is_light && i < 3) {
            pixel[i] = to_srgb_byte(value[i]);
        } else if (info.encoding == Encoding::snorm) {
            pixel[i] = to_byte(value[i] / 2 + 0.5f);
        } else {
            pixel[i] = to_byte(info.is_integer() ? value[i] / 255 : value[i]);
        }
    }
    if (info.format == Format::a8_unorm) return {0, 0, 0, to_byte(value[3])};
    if (info.channels == 1 || info.is_depth()) return {pixel[0], pixel[0], pixel[0], 255};
    return pixel;
}

Image to_rgba8(const Image& image, Content content) {
    const FormatInfo& info = format_info(image.shape().format);
    if (without_srgb(info.format) == Format::rgba8_unorm) return image;

    const auto [width, height] = image.size();
    Image result({.width = width, .height = height});
    std::byte* out = result.edit().data();
    std::vector<Rgba32f> row(width);
    for (std::size_t y = 0; y < height; ++y) {
        unpack_texels(info.format, &image.texels()[y * info.row_bytes(width)], row);
        for (const Rgba32f& value : row) {
            store_bytes(out, to_pixel(value, info, content));
            out += sizeof(Rgba8);
        }
    }
    return result;
}

void append_chunk(std::vector<std::byte>& file, std::string_view type,
                  std::span<const std::byte> body) {
    append_value(file, swap_bytes(static_cast<std::uint32_t>(body.size())));
    append_range(file, type);
    append_range(file, body);
    append_value(file, swap_bytes(chunk_crc(std::span(file).last(type.size() + body.size()))));
}

/// Appends a row as its difference from the one above: PNG's filter 2.
void append_filtered_row(std::vector<std::byte>& rows, std::span<const std::byte> row,
                         const std::byte* above) {
    rows.push_back(std::byte{2});
    rows.resize(rows.size() + row.size());
    std::byte* out = std::span(rows).last(row.size()).data();
    for (std::size_t at = 0; at < row.size(); at += sizeof(Rgba8)) {
        // Four bytes at once. Their top bits are set aside, so that none borrows from the next.
        constexpr std::uint32_t tops = 0x80808080;
        const auto value = load_bytes<std::uint32_t>(&row[at]);
        const auto upper = load_bytes<std::uint32_t>(above + at);
        store_bytes(out + at, ((value | tops) - (upper & ~tops)) ^ ((value ^ ~upper) & tops));
    }
}

/// Compresses a band of rows at a time, which stays in the cache, and gives each its own chunk.
void append_texels(std::vector<std::byte>& file, const Image& image) {
    constexpr std::size_t band_bytes = std::size_t{128} << 10;
    const std::size_t row_bytes = image.size().width * sizeof(Rgba8);
    const std::vector<std::byte> zeros(row_bytes);
    const std::byte* above = zeros.data();
    std::vector<std::byte> band;
    std::vector<std::byte> compressed{std::byte{0x78}, std::byte{0x01}};  // The zlib header.
    std::uint32_t adler = 1;
    for (std::size_t y = 0; y < image.size().height; ++y) {
        const std::span<const std::byte> row = image.texels().subspan(y * row_bytes, row_bytes);
        append_filtered_row(band, row, std::exchange(above, row.data()));
        const bool is_last = y + 1 == image.size().height;
        if (band.size() < band_bytes && !is_last) continue;
        adler = update_adler(adler, band);
        deflate_piece(band, is_last, compressed);
        if (is_last) append_value(compressed, swap_bytes(adler));
        append_chunk(file, "IDAT", compressed);
        band.clear();
        compressed.clear();
    }
}

std::vector<std::byte> encode_png(const Image& image) {
    std::vector<std::byte> header;
    append_value(header, swap_bytes(image.size().width));
    append_value(header, swap_bytes(image.size().height));
    append_range(header, "\x08\x06\0\0\0"sv);  // 8-bit RGBA, not interlaced.

    std::vector<std::byte> file;
    append_range(file, png_signature);
    append_chunk(file, "IHDR", header);
    append_texels(file, image);
    append_chunk(file, "IEND", {});
    return file;
}

}  // namespace

void save_png(const Image& image, const Path& file, Content content) {
    if (image.empty()) fail(ErrorCode::empty_handle, file.utf8(), ": the image to save is empty.");
    if (format_info(image.shape().format).is_compressed()) {
        fail(ErrorCode::unsupported_format, file.utf8(), ": a PNG file cannot hold ",
             image.shape().format, " blocks. Use save_dds, or draw the texture and save that.");
    }
    write_file(file, encode_png(to_rgba8(image, content)));
}

}  // namespace sky
