#pragma once

#include <skyblue/matrix.h>

namespace sky::detail {

/// The matrix from the clip space of `now` to that of `before`. It is the identity if the two are
/// equal, or if `now` has no inverse.
Matrix reprojection(const Matrix& now, const Matrix& before);

/// True for a perspective whose depth falls with distance.
bool has_reversed_depth(const Matrix& view_projection);

}  // namespace sky::detail
