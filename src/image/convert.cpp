#include "image/convert.h"

#include <skyblue/color.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "image/bytes.h"
#include "image/unpack.h"

namespace sky {
namespace {

Shape with_format(Shape shape, Format format) {
    shape.format = format;
    return shape;
}

Image relabel(Image image, Format format) {
    const auto owner = std::make_shared<Image>(std::move(image));
    return {with_format(owner->shape(), format), {owner, owner->edit().data()}};
}

/// Unpacks every level and layer to floats, which `adjust` may change on their way.
template <class Adjust>
Image unpack_image(const Image& image, Adjust adjust) {
    const FormatInfo& info = format_info(image.shape().format);
    Image result(with_format(image.shape(), Format::rgba32_float));
    const std::byte* in = image.texels().data();
    std::byte* out = result.edit().data();
    const std::size_t count = image.shape().total_bytes() / info.bytes;
    std::array<Rgba32f, 256> buffer{};
    for (std::size_t first = 0; first < count; first += buffer.size()) {
        const std::span values(buffer.data(), std::min(buffer.size(), count - first));
        unpack_texels(info.format, in + first * info.bytes, values);
        std::ranges::for_each(values, adjust);
        std::memcpy(out + first * sizeof(Rgba32f), values.data(), values.size_bytes());
    }
    return result;
}

// Floats of 32 bits, because neither halves nor linear UNORM tell all 65,536 sRGB values apart.
Image to_linear_light(const Image& image) {
    constexpr std::size_t steps = 65535;
    static const std::vector<float> table = [] {
        std::vector<float> linear(steps + 1);
        for (std::size_t i = 0; i <= steps; ++i) {
            linear[i] = srgb_to_linear(static_cast<float>(i) / steps);
        }
        return linear;
    }();
    return unpack_image(image, [](Rgba32f& value) {
        for (float& channel : std::span(value).first<3>()) {
            channel = table[quantize(channel, steps)];
        }
    });
}

Image widen_integers(const Image& image) {
    const FormatInfo& info = format_info(image.shape().format);
    Image result(with_format(image.shape(), info.encoding == Encoding::uint ? Format::rgba32_uint
                                                                            : Format::rgba32_sint));
    const std::byte* in = image.texels().data();
    std::byte* out = result.edit().data();
    for (std::size_t i = 0; i < image.shape().total_bytes() / info.bytes; ++i) {
        std::array<std::uint32_t, 4> texel{0, 0, 0, 1};
        std::memcpy(texel.data(), in + i * info.bytes, info.bytes);
        store_bytes(out + i * sizeof texel, texel);
    }
    return result;
}

template <std::size_t texel_bytes>
void copy_oriented(const Image& stored, Orientation orientation, Image& result) {
    const auto [width, height] = stored.size();
    const std::byte* in = stored.texels().data();
    std::byte* out = result.edit().data();
    // A strip of rows at a time keeps both sides of a transposition in the cache.
    constexpr std::size_t strip = 16;
    for (std::size_t top = 0; top < height; top += strip) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t column = orientation.flip_x ? width - 1 - x : x;
            for (std::size_t y = top; y < std::min<std::size_t>(top + strip, height); ++y) {
                const std::size_t row = orientation.flip_y ? height - 1 - y : y;
                const std::size_t to =
                    orientation.transpose ? column * height + row : row * width + column;
                std::memcpy(out + to * texel_bytes, in + (y * width + x) * texel_bytes,
                            texel_bytes);
            }
        }
    }
}

}  // namespace

Image interpret(Image stored, Content content) {
    const Format format = stored.shape().format;
    if (content == Content::data) return relabel(std::move(stored), without_srgb(format));
    if (format == Format::rgba16_unorm || format == Format::rgb10a2_unorm) {
        return to_linear_light(stored);
    }
    return relabel(std::move(stored), with_srgb(format));
}

Image widen(const Image& image) {
    if (format_info(image.shape().format).is_integer()) return widen_integers(image);
    return unpack_image(image, [](const Rgba32f&) {});
}

Image orient(Image stored, Orientation orientation) {
    if (!orientation.flip_x && !orientation.flip_y && !orientation.transpose) return stored;
    Shape shape = stored.shape();
    if (orientation.transpose) std::swap(shape.width, shape.height);
    Image result(shape);
    if (format_info(shape.format).bytes == sizeof(Rgba8)) {
        copy_oriented<sizeof(Rgba8)>(stored, orientation, result);
    } else {
        copy_oriented<sizeof(Rgba32f)>(stored, orientation, result);
    }
    return result;
}

}  // namespace sky
