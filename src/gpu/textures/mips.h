#pragma once

#include "backend/objects.h"

namespace sky::detail {

class DeviceState;

/// Adds the usage that CommandList::generate_mips needs. Throws if the format allows none.
void allow_mip_generation(DeviceState& device, backend::TextureDesc& desc);

}  // namespace sky::detail
