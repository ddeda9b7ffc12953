#pragma once

#include <skyblue/elements.h>

#include <array>
#include <bit>

namespace sky {

/// Sixteen floats with the translation at 12, 13 and 14, which is how both glm::mat4 and
/// DirectXMath's matrices lie in memory. Not one that was transposed for a shader.
template <class T>
concept Matrix4 = Plain<T> && sizeof(T) == 16 * sizeof(float);

/// A copy of a matrix of any maths library. The default is the identity.
struct Matrix {
    std::array<float, 16> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    Matrix() = default;
    /// Copies the floats in their order in memory.
    template <Matrix4 Other>
    Matrix(const Other& other) noexcept : values(std::bit_cast<std::array<float, 16>>(other)) {}

    friend bool operator==(const Matrix&, const Matrix&) = default;
};

}  // namespace sky
