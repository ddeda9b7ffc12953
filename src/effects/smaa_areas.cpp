#include "effects/smaa_areas.h"

#include <algorithm>
#include <cmath>

namespace sky::detail {
namespace {

// One end of a line, as smaa_weights.hlsl finds it.
struct LineEnd {
    std::uint32_t distance;
    std::uint32_t kind;
};

constexpr std::uint32_t crossed_above = 1;
constexpr std::uint32_t crossed_below = 2;
constexpr std::uint32_t crossed_both = 3;

AreaPair to_bytes(float below, float above) {
    return {static_cast<std::uint8_t>(std::lround(below * 255)),
            static_cast<std::uint8_t>(std::lround(above * 255))};
}

// How far below the edge the outline is at one end. A crossing both ways continues the slope that
// the other end gives.
float end_height(std::uint32_t kind, std::uint32_t other_kind) {
    const auto height = [](std::uint32_t crossing) {
        if (crossing == crossed_below) return 0.5f;
        return crossing == crossed_above ? -0.5f : 0.0f;
    };
    return kind == crossed_both ? -height(other_kind) : height(kind);
}

// The outline runs from each end's height to the middle of the edge, which makes the L, Z and U
// shapes alike. A pixel holds a trapezium of each half.
AreaPair straight_areas(LineEnd left, LineEnd right) {
    const float half = static_cast<float>(left.distance + right.distance + 1) / 2;
    const auto trapezium = [half](std::uint32_t distance) {
        const float from = std::min(static_cast<float>(distance), half);
        const float to = std::min(static_cast<float>(distance + 1), half);
        return (to - from) * (1 - (from + to) / (2 * half));
    };
    const float first = end_height(left.kind, right.kind) * trapezium(left.distance);
    const float second = end_height(right.kind, left.kind) * trapezium(right.distance);
    return to_bytes(std::max(first, 0.0f) + std::max(second, 0.0f),
                    std::max(-first, 0.0f) + std::max(-second, 0.0f));
}

// A staircase runs between two diagonals of pixel centres. The outline is at 0 on the upper one and
// at 1 on the lower, and meets one of them where the stairs end in a double step: which one, the
// direction of that step tells. It cuts a triangle off the pixel on either side.
AreaPair diagonal_areas(LineEnd lower, LineEnd upper) {
    const float start = lower.kind == 0 ? 0.5f : static_cast<float>(lower.distance % 2);
    const float end = upper.kind == 0 ? 0.5f : static_cast<float>(1 - upper.distance % 2);
    const auto outline = [&](std::uint32_t sides) {
        const auto length = static_cast<float>(lower.distance + upper.distance + 1);
        return std::lerp(start, end, static_cast<float>(sides) / length);
    };
    const float below = outline(lower.distance);
    const float above = 1 - outline(lower.distance + 1);
    return to_bytes(below * below / 2, above * above / 2);
}

}  // namespace

std::vector<AreaPair> smaa_areas() {
    std::vector<AreaPair> table(std::size_t{smaa_areas_size.width} * smaa_areas_size.height);
    const auto fill = [&](std::uint32_t column, std::uint32_t kinds, std::uint32_t block,
                          AreaPair (*areas)(LineEnd, LineEnd)) {
        for (std::uint32_t y = 0; y < kinds * block; ++y) {
            for (std::uint32_t x = 0; x < kinds * block; ++x) {
                table[y * smaa_areas_size.width + column + x] =
                    areas({x % block, x / block}, {y % block, y / block});
            }
        }
    };
    fill(0, 4, straight_reach + 1, straight_areas);
    fill(4 * (straight_reach + 1), 2, diagonal_reach + 1, diagonal_areas);
    return table;
}

}  // namespace sky::detail
