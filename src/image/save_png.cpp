#include <skyblue/color.h>
#include <skyblue/image.h>

#include <algorithm>
#include <vector>

#include "base/files.h"
#include "base/text.h"
#include "image/bytes.h"
#include "image/png.h"
#include "image/unpack.h"

namespace sky {
namespace {

/// Rounds a value from 0 to 1 to a number of steps. NaN gives 0.
std::size_t quantize(float value, float steps) {
    return value > 0 ? static_cast<std::size_t>(std::min(value, 1.0f) * steps * 2 + 1) / 2 : 0;
}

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
    for (std::size_t i = 0; i < info.channels; ++i) {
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
