#pragma once

#include <skyblue/image.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace sky {

/// Pixels whose channels are given by bit masks, as in BMP and DDS files.
struct MaskLayout {
    std::uint32_t bits = 0;                ///< Of a pixel.
    std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue and alpha. 0 if absent.

    /// Whether a pixel has 1 to 4 whole bytes, and the masks are unbroken runs of bits in it.
    [[nodiscard]] bool is_valid() const;

    friend bool operator==(const MaskLayout&, const MaskLayout&) = default;
};

/// Turns pixels of a valid layout into RGBA.
class MaskExpander {
public:
    explicit MaskExpander(const MaskLayout& layout);

    /// rgba8_unorm, or rgba16_unorm if a channel has more than 8 bits.
    [[nodiscard]] Format format() const;

    void expand(const std::byte* pixels, std::size_t count, std::byte* texels) const;

private:
    /// A channel's value is `((pixel & mask) >> shift) * scale + bias`, in 32.32 fixed point.
    struct Channel {
        std::uint32_t mask = 0;
        int shift = 0;
        std::uint64_t scale = 0;
        std::uint64_t bias = 0;
    };

    template <class Value, std::size_t pixel_bytes>
    void expand_as(const std::byte* pixels, std::size_t count, std::byte* texels) const;

    std::uint32_t pixel_bytes_;
    bool is_deep_;
    std::array<Channel, 4> channels_;
};

/// Makes an image of 8-bit RGBA opaque if all its alpha is 0. For files with a fourth byte that
/// some programs fill with alpha, and others leave unused.
void make_opaque_if_invisible(Image& image);

}  // namespace sky
