#pragma once

#include <skyblue/command_list.h>

#include "backend/objects.h"

namespace sky::detail {

class DeviceState;

/// Whether texels of this format have a mean at all.
bool can_average(Format format);

/// Whether the device can write the lower levels of such a texture.
bool can_generate_mips(DeviceState& device, const Shape& shape);

/// Adds the usage that generating mips needs. Throws if the format allows none.
void allow_mip_generation(DeviceState& device, backend::TextureDesc& desc);

/// Fills the levels below `source_mip` from that one.
void generate_mips_below(CommandList& list, const Texture& texture, std::uint32_t source_mip);

/// Copies the top level of `source`, as a shader reads it, to level `mip` of a writable texture of
/// the same type. The source may be larger.
void decode_level(CommandList& list, const Texture& source, const Texture& target,
                  std::uint32_t mip);

}  // namespace sky::detail
