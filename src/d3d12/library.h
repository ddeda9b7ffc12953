#pragma once

#include <d3d12.h>

#include <string_view>

#include "platform/com.h"

namespace sky::d3d12 {

/// The exports of d3d12.dll, found at run time so that programs start on a system without it.
struct Library {
    PFN_D3D12_CREATE_DEVICE create_device = nullptr;
    PFN_D3D12_GET_DEBUG_INTERFACE get_debug_interface = nullptr;
    PFN_D3D12_SERIALIZE_ROOT_SIGNATURE serialize_root_signature = nullptr;
};

/// Throws `no_adapter` if there is no such library.
const Library& library();

/// Names an object for the debug layer, PIX and RenderDoc.
void set_name(ID3D12Object* object, std::string_view name);

}  // namespace sky::d3d12
