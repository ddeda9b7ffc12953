#pragma once

#include "gpu/pipelines/values.h"
#include "shader/program.h"

// How values fill a cbuffer: as a whole, or member by member.
namespace sky::detail {

/// Throws unless `size` bytes fit the cbuffer's packing. `source` names them in the message.
void check_constants_size(const Program& program, const shader::Slot& slot, std::size_t size,
                          std::string_view source);

/// The value that fills the whole cbuffer, checked, if there is one.
const NamedValue* find_whole(const Program& program, const shader::Slot& slot,
                             const Sources& sources);

/// Whether the sources have each member that the shader reads. Checks those that they have.
bool has_members(const Program& program, const shader::Slot& slot, const Sources& sources);

/// Writes `slot.size` bytes from the members' values and initialisers. Throws if one is missing.
void assemble_members(const Program& program, const shader::Slot& slot, const Sources& sources,
                      std::span<std::byte> bytes);

}  // namespace sky::detail
