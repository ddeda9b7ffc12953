#include "effects/reprojection.h"

#include <cmath>
#include <utility>

namespace sky::detail {
namespace {

// A column of one matrix, then that of the other. In doubles, since a view far from the origin
// cancels out in the result.
using ColumnPair = std::array<double, 8>;

// Gauss-Jordan elimination by columns. What makes the first matrix the identity multiplies the
// second by the inverse of the first.
bool eliminate(std::array<ColumnPair, 4>& columns) {
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t other = row + 1; other < 4; ++other) {
            if (std::abs(columns[other][row]) > std::abs(columns[row][row])) {
                std::swap(columns[other], columns[row]);
            }
        }
        const double pivot = columns[row][row];
        if (!std::isnormal(pivot)) return false;
        for (double& value : columns[row]) value /= pivot;
        for (std::size_t other = 0; other < 4; ++other) {
            const double factor = other == row ? 0 : columns[other][row];
            for (std::size_t i = 0; i < 8; ++i) columns[other][i] -= factor * columns[row][i];
        }
    }
    return true;
}

}  // namespace

Matrix reprojection(const Matrix& now, const Matrix& before) {
    std::array<ColumnPair, 4> columns{};
    for (std::size_t i = 0; i < 16; ++i) {
        columns[i / 4][i % 4] = now.values[i];
        columns[i / 4][4 + i % 4] = before.values[i];
    }
    Matrix result;
    if (now == before || !eliminate(columns)) return result;
    for (std::size_t i = 0; i < 16; ++i) {
        result.values[i] = static_cast<float>(columns[i / 4][4 + i % 4]);
    }
    return result;
}

// A perspective has z = a * w + b, so depth is a + b / w. It is reversed if b is positive, and then
// a is 0 or just below it, where otherwise it is 1 or just above.
bool has_reversed_depth(const Matrix& view_projection) {
    float z_along_w = 0;
    float w_along_w = 0;
    for (std::size_t column = 0; column < 12; column += 4) {
        const float w = view_projection.values[column + 3];
        z_along_w += view_projection.values[column + 2] * w;
        w_along_w += w * w;
    }
    return z_along_w < w_along_w / 2;
}

}  // namespace sky::detail
