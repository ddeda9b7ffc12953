#include <algorithm>
#include <array>

#include "image/bytes.h"
#include "image/dds/storage.h"

namespace sky::dds {
namespace {

constexpr std::size_t block_side = 4;
using BlockTexels = std::array<Rgba8, block_side * block_side>;

/// The value `step` of `steps` along the way from one end to the other.
std::uint8_t between(std::uint32_t from, std::uint32_t to, std::uint32_t step,
                     std::uint32_t steps) {
    return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

void decode_colors(const std::byte* block, BlockTexels& texels) {
    const auto first = load_bytes<std::uint16_t>(block);
    const auto second = load_bytes<std::uint16_t>(block + 2);
    const auto color = [=](std::uint32_t thirds) {
        const auto channel = [=](int shift, std::uint32_t most) {
            const std::uint32_t sum =
                (first >> shift & most) * (3 - thirds) + (second >> shift & most) * thirds;
            return between(0, 255, sum, 3 * most);
        };
        return Rgba8{channel(11, 31), channel(5, 63), channel(0, 31), 255};
    };
    const std::array palette{color(0), color(3), color(1), color(2)};
    const auto indices = load_bytes<std::uint32_t>(block + 4);
    for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = palette[(indices >> (2 * i)) & 3];
}

void decode_explicit_alpha(std::uint64_t block, BlockTexels& texels) {
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i][3] = between(0, 255, (block >> (4 * i)) & 15, 15);
    }
}

void decode_interpolated_alpha(std::uint64_t block, BlockTexels& texels) {
    const auto first = static_cast<std::uint8_t>(block);
    const auto second = static_cast<std::uint8_t>(block >> 8);
    std::array<std::uint8_t, 8> palette{first, second, 0, 0, 0, 0, 0, 255};
    const std::uint32_t steps = first > second ? 7 : 5;
    for (std::uint32_t step = 1; step < steps; ++step) {
        palette[step + 1] = between(first, second, step, steps);
    }
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i][3] = palette[(block >> (16 + 3 * i)) & 7];
    }
}

Rgba8 undo_quirk(Rgba8 texel, Quirk quirk) {
    const std::uint8_t alpha = texel[3];
    if (quirk == Quirk::red_in_alpha) return {alpha, texel[1], texel[2], 255};
    if (alpha == 0) return texel;
    for (std::uint8_t& channel : std::span(texel).first<3>()) {
        channel = between(0, 255, std::min(channel, alpha), alpha);
    }
    return texel;
}

BlockTexels decode_block(Format format, const std::byte* block) {
    BlockTexels texels{};
    decode_colors(block + 8, texels);
    const auto alpha = load_bytes<std::uint64_t>(block);
    format == Format::bc2_unorm ? decode_explicit_alpha(alpha, texels)
                                : decode_interpolated_alpha(alpha, texels);
    return texels;
}

void decode_slice(const FormatInfo& info, const std::byte* blocks, Size size, Quirk quirk,
                  std::byte* out) {
    for (std::size_t top = 0; top < size.height; top += block_side) {
        for (std::size_t left = 0; left < size.width; left += block_side, blocks += info.bytes) {
            const BlockTexels texels = decode_block(info.format, blocks);
            for (std::size_t i = 0; i < texels.size(); ++i) {
                const std::size_t x = left + i % block_side;
                const std::size_t y = top + i / block_side;
                if (x >= size.width || y >= size.height) continue;
                store_bytes(out + (y * size.width + x) * sizeof(Rgba8),
                            undo_quirk(texels[i], quirk));
            }
        }
    }
}

}  // namespace

Image decode_quirky_blocks(const Image& blocks, Quirk quirk) {
    const FormatInfo& info = format_info(blocks.shape().format);
    Shape shape = blocks.shape();
    shape.format = Format::rgba8_unorm;
    Image image(shape);
    for (std::uint32_t layer = 0; layer < shape.layers; ++layer) {
        for (std::uint32_t mip = 0; mip < shape.mips; ++mip) {
            const Region level = shape.region(mip);
            const std::span<const std::byte> in = blocks.texels(mip, layer);
            const std::span<std::byte> out = image.edit(mip, layer);
            for (std::size_t z = 0; z < level.depth; ++z) {
                decode_slice(info, &in[z * (in.size() / level.depth)], {level.width, level.height},
                             quirk, &out[z * (out.size() / level.depth)]);
            }
        }
    }
    return image;
}

}  // namespace sky::dds
