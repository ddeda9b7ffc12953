#include <skyblue/upscaler.h>

namespace sky {

// The 16 points of a lattice, each with a column and a row of its own. They are few, since a still
// picture needs two cycles to settle. In a regular order they would keep step with motion at some
// speed, and sample the same spots of the scene again and again; this order was searched for, to
// do so least. High ratios get a second round, between the points of the first.
Offset jitter_offset(std::uint64_t frame, float ratio) {
    constexpr std::uint32_t points = 16;
    static constexpr std::array<std::uint8_t, points> columns{5, 6, 10, 1,  0, 11, 9, 2,
                                                              7, 3, 12, 14, 8, 13, 4, 15};
    const std::uint32_t column = columns[frame % points];
    const std::uint32_t round = ratio > 2 ? frame / points % 2 : 0;
    const auto centre = [](std::uint32_t cell) {
        return (static_cast<float>(cell % points) + 0.5f) / points - 0.5f;
    };
    return {centre(column + 2 * round), centre(5 * column + round)};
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
