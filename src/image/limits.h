#pragma once

#include <skyblue/error.h>
#include <skyblue/image.h>

#include <string_view>

namespace sky {

/// Refuses a shape that no texture can have: one that is too large with `limit_exceeded`, and one
/// that makes no sense with `nonsense`.
void check_shape(const Shape& shape, std::string_view name, ErrorCode nonsense);

}  // namespace sky
