#pragma once

#include <skyblue/shader.h>

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "shader/outline.h"
#include "shader/program.h"

namespace sky::shader {

/// The members of Entries, by Stage.
inline constexpr std::array<std::string Entries::*, stage_count> entry_members{
    &Entries::vertex,   &Entries::hull,  &Entries::domain,
    &Entries::geometry, &Entries::pixel, &Entries::compute};

/// The entries that the user named, checked; or if there are none, those that the names and
/// attributes of the functions point to. Throws if there is no answer, or more than one.
Entries choose_entries(const Entries& named, std::span<const Function> functions,
                       std::string_view shader);

}  // namespace sky::shader
