#pragma once

#include <dxgi1_6.h>
#include <skyblue/adapter.h>

#include <vector>

#include "platform/com.h"

namespace sky::dxgi {

/// The monitors that are connected to an adapter.
std::vector<ComPtr<IDXGIOutput>> outputs_of(IDXGIAdapter1& adapter);

DXGI_OUTPUT_DESC desc_of(IDXGIOutput& output);

/// The monitor's modes for 8-bit colour. Some differ only in scaling or scan order.
std::vector<DXGI_MODE_DESC> modes_of(IDXGIOutput& output);

/// The size and the refresh rate of a mode.
DisplayMode to_display_mode(const DXGI_MODE_DESC& mode);

}  // namespace sky::dxgi
