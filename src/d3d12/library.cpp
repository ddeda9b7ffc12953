#include "d3d12/library.h"

#include "base/text.h"
#include "platform/unicode.h"

namespace sky::d3d12 {
namespace {

template <class Function>
void find_export(HMODULE module, const char* name, Function& function) {
    function = reinterpret_cast<Function>(reinterpret_cast<void*>(GetProcAddress(module, name)));
    if (function == nullptr) fail(ErrorCode::no_adapter, "d3d12.dll has no function ", name, ".");
}

Library load_library() {
    HMODULE module = LoadLibraryExW(L"d3d12.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (module == nullptr) fail(ErrorCode::no_adapter, "This system has no d3d12.dll.");
    Library loaded;
    find_export(module, "D3D12CreateDevice", loaded.create_device);
    find_export(module, "D3D12GetDebugInterface", loaded.get_debug_interface);
    find_export(module, "D3D12SerializeRootSignature", loaded.serialize_root_signature);
    return loaded;
}

}  // namespace

const Library& library() {
    static const Library loaded = load_library();
    return loaded;
}

void set_name(ID3D12Object* object, std::string_view name) {
    // A name is a courtesy: failing to set one is no reason to fail the caller.
    static_cast<void>(object->SetName(platform::to_wide(name).c_str()));
}

}  // namespace sky::d3d12
