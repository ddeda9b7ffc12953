#pragma once

#include <cstdint>

namespace sky {

/// A width and a height in pixels.
struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    /// Width over height, or 1 if the height is 0.
    [[nodiscard]] constexpr float aspect() const noexcept {
        return height == 0 ? 1.0f : static_cast<float>(width) / static_cast<float>(height);
    }

    friend bool operator==(const Size&, const Size&) = default;
};

/// A shift in pixels, or parts of one. Right and down are positive.
struct Offset {
    float x = 0;
    float y = 0;

    friend bool operator==(const Offset&, const Offset&) = default;
};

/// A rectangle in pixels. The origin is the top left corner.
struct Rect {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    friend bool operator==(const Rect&, const Rect&) = default;
};

/// A box of texels. A width, height or depth of 0 reaches to the texture's edge.
struct Region {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t z = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t depth = 0;
};

}  // namespace sky
