#pragma once

#include <skyblue/adapter.h>
#include <skyblue/capabilities.h>

#include <memory>
#include <string_view>
#include <vector>

struct IDXGIAdapter1;

namespace sky::dxgi {

/// An adapter with its DXGI object.
struct NativeAdapter {
    Adapter info;
    std::shared_ptr<IDXGIAdapter1> native;
};

/// The adapters that DeviceDesc::adapter allows, in the order to try them, from a new factory.
/// An empty choice gives all, with WARP last. Throws `no_adapter` if none matches.
std::vector<NativeAdapter> candidate_adapters(std::string_view choice);

/// The system's budget for the adapter's own memory, or its size where the system has no budget.
MemoryBudget query_budget(const NativeAdapter& adapter);

bool supports_tearing(const NativeAdapter& adapter);

/// True if Windows drives the monitor with this HMONITOR in HDR.
bool is_hdr_monitor(void* monitor);

/// True the first time, and whenever displays have changed since, as when HDR is switched on.
/// `watch` holds what it needs between calls.
bool displays_changed(std::shared_ptr<void>& watch);

}  // namespace sky::dxgi
