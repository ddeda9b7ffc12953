#pragma once

#include <d3d11.h>

#include <functional>

#include "backend/debug_layer.h"

namespace sky::d3d11 {

/// Calls `create` with the debug layer's flag if the options ask for it, and again without if the
/// layer is not installed.
HRESULT create_with_debug_layer(const DebugOptions& options,
                                const std::function<HRESULT(UINT flags)>& create);

/// Null if the device has no debug layer.
std::unique_ptr<backend::DebugLayer> open_debug_layer(IUnknown* device,
                                                      const DebugOptions& options);

}  // namespace sky::d3d11
