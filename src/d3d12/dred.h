#pragma once

#include <string>

#include "d3d12/library.h"

// Device Removed Extended Data. It comes with Windows 10 version 1903, and needs no Graphics Tools.
namespace sky::d3d12 {

/// Asks for breadcrumbs and page faults on the devices made from now on, where there is DRED.
void enable_dred(PFN_D3D12_GET_DEBUG_INTERFACE get_interface);

/// Where a removed device's unfinished lists stopped, and what lay at a faulting address. Each line
/// starts with a newline. Empty if DRED knows nothing.
std::string describe_removal(IUnknown* device);

}  // namespace sky::d3d12
