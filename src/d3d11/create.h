#pragma once

#include <memory>

#include "backend/device.h"
#include "dxgi/adapters.h"

namespace sky::d3d11 {

/// Throws if the system or the adapter has no Direct3D 11.
std::unique_ptr<backend::Device> create_device(const dxgi::NativeAdapter& adapter,
                                               const DebugOptions& debug);

}  // namespace sky::d3d11
