#pragma once

#include "backend/debug_layer.h"
#include "d3d12/library.h"

namespace sky::d3d12 {

/// Turns on the tools that a device needs before it is made, and stands for that device while it
/// lives. The tools are the whole process's, and turning on the debug layer removes any device that
/// exists, so that is done only when there is none.
class DebugSession {
public:
    DebugSession(const DebugOptions& options, PFN_D3D12_GET_DEBUG_INTERFACE get_interface);
    DebugSession(const DebugSession&) = delete;
    DebugSession& operator=(const DebugSession&) = delete;
    ~DebugSession();

    /// From now on devices have DRED even without the layer, to explain a second loss.
    static void note_loss();
};

/// Null if the device has no debug layer.
std::unique_ptr<backend::DebugLayer> open_debug_layer(IUnknown* device,
                                                      const DebugOptions& options);

}  // namespace sky::d3d12
