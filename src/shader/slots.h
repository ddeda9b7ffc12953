#pragma once

#include <string_view>
#include <vector>

#include "shader/program.h"
#include "shader/reflect.h"

namespace sky::shader {

/// Adds the bindings of a stage to those of the stages before it. Throws `shader_link` if they
/// disagree on what a name is.
void merge_slots(std::vector<Slot>& slots, const Reflection& stage, std::string_view shader);

/// Throws `register_clash` if two bindings, or a binding and a target, need the same register.
void check_registers(const Program& program);

}  // namespace sky::shader
