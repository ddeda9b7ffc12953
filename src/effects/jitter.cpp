#include <skyblue/upscaler.h>

namespace sky {

// The points of a lattice: each has a column and a row of its own, and any few in a row lie far
// apart. It is short, since a still picture needs two cycles to settle.
Offset jitter_offset(std::uint64_t frame, float ratio) {
    const bool fine = ratio > 2;
    const std::uint64_t points = fine ? 32 : 16;
    const auto coordinate = [&](std::uint64_t stride) {
        const std::uint64_t cell = (frame * stride + points / 2) % points;
        return (static_cast<float>(cell) + 0.5f) / static_cast<float>(points) - 0.5f;
    };
    return {coordinate(fine ? 21 : 9), coordinate(13)};
}

Matrix jitter_projection(const Matrix& projection, Offset jitter, Size target) {
    const float right = 2 * jitter.x / static_cast<float>(target.width);
    const float up = -2 * jitter.y / static_cast<float>(target.height);
    Matrix moved = projection;
    for (std::size_t column = 0; column < 16; column += 4) {
        moved.values[column] += right * moved.values[column + 3];
        moved.values[column + 1] += up * moved.values[column + 3];
    }
    return moved;
}

}  // namespace sky
