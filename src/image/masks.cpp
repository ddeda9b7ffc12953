#include "image/masks.h"

#include <algorithm>
#include <bit>

#include "image/bytes.h"

namespace sky {

bool MaskLayout::is_valid() const {
    const auto is_run = [this](std::uint64_t mask) {
        return mask == 0 ||
               (mask >> bits == 0 && std::has_single_bit((mask >> std::countr_zero(mask)) + 1));
    };
    return bits % 8 == 0 && bits <= 32 && masks != decltype(masks){} &&
           std::ranges::all_of(masks, is_run);
}

MaskExpander::MaskExpander(const MaskLayout& layout)
    : pixel_bytes_(layout.bits / 8),
      is_deep_(std::ranges::any_of(layout.masks,
                                   [](std::uint32_t mask) { return std::popcount(mask) > 8; })) {
    const std::uint64_t full = std::uint64_t{is_deep_ ? 0xffffU : 0xffU} << 32;
    constexpr std::uint64_t half = std::uint64_t{1} << 31;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        const std::uint32_t mask = layout.masks[i];
        if (mask == 0) continue;
        const int shift = std::countr_zero(mask);
        channels_[i] = {
            .mask = mask, .shift = shift, .scale = full / (mask >> shift), .bias = half};
    }
    if (layout.masks[3] == 0) channels_[3].bias = full;
}

Format MaskExpander::format() const {
    return is_deep_ ? Format::rgba16_unorm : Format::rgba8_unorm;
}

template <class Value, std::size_t pixel_bytes>
void MaskExpander::expand_as(const std::byte* pixels, std::size_t count, std::byte* texels) const {
    // Copies, which the compiler knows that writing a texel cannot change.
    const auto [red, green, blue, alpha] = channels_;
    for (std::size_t i = 0; i < count; ++i) {
        const auto bytes =
            load_bytes<std::array<std::uint8_t, pixel_bytes>>(pixels + i * pixel_bytes);
        std::uint32_t pixel = 0;
        for (std::size_t byte = 0; byte < pixel_bytes; ++byte) {
            pixel |= std::uint32_t{bytes[byte]} << (8 * byte);
        }
        const auto value = [pixel](const Channel& channel) {
            const std::uint32_t stored = (pixel & channel.mask) >> channel.shift;
            return static_cast<Value>((stored * channel.scale + channel.bias) >> 32);
        };
        const std::array texel{value(red), value(green), value(blue), value(alpha)};
        store_bytes(texels + i * sizeof texel, texel);
    }
}

void MaskExpander::expand(const std::byte* pixels, std::size_t count, std::byte* texels) const {
    const auto to = [&]<class Value>(Value) {
        switch (pixel_bytes_) {
            case 1: return expand_as<Value, 1>(pixels, count, texels);
            case 2: return expand_as<Value, 2>(pixels, count, texels);
            case 3: return expand_as<Value, 3>(pixels, count, texels);
            default: return expand_as<Value, 4>(pixels, count, texels);
        }
    };
    is_deep_ ? to(std::uint16_t{}) : to(std::uint8_t{});
}

void make_opaque_if_invisible(Image& image) {
    const std::span<std::byte> texels = image.edit();
    for (std::size_t alpha = 3; alpha < texels.size(); alpha += 4) {
        if (texels[alpha] != std::byte{0}) return;
    }
    for (std::size_t alpha = 3; alpha < texels.size(); alpha += 4) texels[alpha] = std::byte{0xff};
}

}  // namespace sky
