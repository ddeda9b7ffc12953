#include "image/unpack.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "image/bytes.h"

namespace sky {
namespace {

std::uint32_t bit_field(std::uint32_t word, int first, int count) {
    return (word >> first) & ((1U << count) - 1);
}

/// An unsigned float with five bits of exponent: the core of 16-, 11- and 10-bit floats.
float small_float(std::uint32_t bits, int mantissa_bits) {
    const std::uint32_t widened = bits << (23 - mantissa_bits);
    if (bits >> mantissa_bits == 31) return std::bit_cast<float>(widened | 0x7f800000U);
    return std::bit_cast<float>(widened) * 0x1p112f;  // Moves the bias from 15 to 127.
}

float half_float(std::uint16_t bits) {
    const float magnitude = small_float(bits & 0x7fffU, 10);
    return (bits & 0x8000U) != 0 ? -magnitude : magnitude;
}

/// Empty for a format that is plainly one number after another.
std::optional<Rgba32f> unpack_irregular(Format format, const std::byte* texel) {
    const auto bits = [texel](int first, int count) {
        return bit_field(load_bytes<std::uint32_t>(texel), first, count);
    };
    const auto number = [&](int first, int count) {
        return static_cast<float>(bits(first, count));
    };
    const auto unorm = [&](int first, int count) {
        return number(first, count) / static_cast<float>((1U << count) - 1);
    };
    switch (format) {
        case Format::a8_unorm: return {{0, 0, 0, static_cast<float>(*texel) / 255}};
        case Format::bgra8_unorm:
        case Format::bgra8_srgb: return {{unorm(16, 8), unorm(8, 8), unorm(0, 8), unorm(24, 8)}};
        case Format::rgb10a2_unorm:
            return {{unorm(0, 10), unorm(10, 10), unorm(20, 10), unorm(30, 2)}};
        case Format::rgb10a2_uint:
            return {{number(0, 10), number(10, 10), number(20, 10), number(30, 2)}};
        case Format::rg11b10_float:
            return {{small_float(bits(0, 11), 6), small_float(bits(11, 11), 6),
                     small_float(bits(22, 10), 5), 1}};
        case Format::rgb9e5_float: {
            const float scale = std::ldexp(1.0f, static_cast<int>(bits(27, 5)) - 24);
            return {{number(0, 9) * scale, number(9, 9) * scale, number(18, 9) * scale, 1}};
        }
        case Format::d24_unorm_s8: return {{unorm(0, 24), 0, 0, 1}};
        case Format::d32_float:
        case Format::d32_float_s8: return {{load_bytes<float>(texel), 0, 0, 1}};
        default: return std::nullopt;
    }
}

template <class Channel, class Convert>
void unpack_channels(const FormatInfo& info, const std::byte* texels, std::span<Rgba32f> values,
                     Convert convert) {
    for (Rgba32f& value : values) {
        value = {0, 0, 0, 1};
        for (std::size_t i = 0; i < info.channels; ++i, texels += sizeof(Channel)) {
            value[i] = convert(load_bytes<Channel>(texels));
        }
    }
}

template <class Unsigned>
void unpack_integers(const FormatInfo& info, const std::byte* texels, std::span<Rgba32f> values) {
    const auto as = [&]<class Integer>(Integer most) {
        const float scale = info.is_integer() ? 1 : static_cast<float>(most);
        const float least = info.is_integer() ? std::numeric_limits<float>::lowest() : -1;
        unpack_channels<Integer>(info, texels, values, [=](Integer stored) {
            return std::max(static_cast<float>(stored) / scale, least);
        });
    };
    if (info.encoding == Encoding::snorm || info.encoding == Encoding::sint) {
        as(std::numeric_limits<std::make_signed_t<Unsigned>>::max());
    } else {
        as(std::numeric_limits<Unsigned>::max());
    }
}

}  // namespace

void unpack_texels(Format format, const std::byte* texels, std::span<Rgba32f> values) {
    const FormatInfo& info = format_info(format);
    const int channel_bytes = info.bytes / info.channels;
    const bool is_float = info.encoding == Encoding::floating;
    if (unpack_irregular(format, texels)) {
        for (Rgba32f& value : values) {
            value = unpack_irregular(format, texels).value_or(Rgba32f{});
            texels += info.bytes;
        }
    } else if (is_float && channel_bytes == 2) {
        unpack_channels<std::uint16_t>(info, texels, values, half_float);
    } else if (is_float) {
        unpack_channels<float>(info, texels, values, [](float stored) { return stored; });
    } else if (channel_bytes == 1) {
        unpack_integers<std::uint8_t>(info, texels, values);
    } else if (channel_bytes == 2) {
        unpack_integers<std::uint16_t>(info, texels, values);
    } else {
        unpack_integers<std::uint32_t>(info, texels, values);
    }
}

}  // namespace sky
