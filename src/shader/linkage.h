#pragma once

#include <span>
#include <string_view>

#include "shader/reflect.h"

namespace sky::shader {

/// Checks that the stages, in pipeline order, make a whole pipeline, and that each is given what
/// it takes. Windows refuses or misdraws what fails here; Wine often draws it. Throws
/// `shader_link`.
void check_linkage(std::span<const Reflection> stages, std::string_view shader);

}  // namespace sky::shader
