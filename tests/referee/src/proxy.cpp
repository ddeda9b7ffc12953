// The exports of d3d12.dll. Each forwards to the system's library; a new device gets its hooks
// here.
#include "model.h"
#include "removal.h"

using namespace referee;

FARPROC referee::system_function(const char* name) {
    static const HMODULE library = [] {
        // Patched vtables point into this module, so it has to outlive any FreeLibrary.
        HMODULE self = nullptr;
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                           reinterpret_cast<LPCWSTR>(&counters), &self);
        wchar_t folder[MAX_PATH];
        GetSystemDirectoryW(folder, MAX_PATH);
        HMODULE system = LoadLibraryW((std::wstring(folder) + L"\\d3d12.dll").c_str());
        if (system && system != self) return system;
        report("SETUP", "d3d12.dll",
               "expected to load the system's library, but cannot; set WINEDLLOVERRIDES=d3d12=n,b");
        return HMODULE{};
    }();
    return library ? GetProcAddress(library, name) : nullptr;
}

template <class... Args>
static HRESULT forward(const char* name, Args... args) {
    auto function =
        reinterpret_cast<HRESULT(WINAPI*)(Args...)>(reinterpret_cast<void*>(system_function(name)));
    return function ? function(args...) : E_NOTIMPL;
}

extern "C" {

HRESULT WINAPI proxy_create_device(IUnknown* adapter, D3D_FEATURE_LEVEL level, const IID* iid,
                                   void** out) {
    if (removed_device_lingers()) return fail_removed(out);
    HRESULT result = forward("D3D12CreateDevice", adapter, level, iid, out);
    if (!created(result, out)) return result;
    if (settings().null_mode) {
        Lock lock;
        install_null_mode(static_cast<ID3D12Device*>(*out));
    } else {
        watch_device(*out);
        hook_swap_chain_creation();
    }
    return result;
}

HRESULT WINAPI proxy_get_debug_interface(const IID* iid, void** out) {
    return forward("D3D12GetDebugInterface", iid, out);
}

HRESULT WINAPI proxy_create_root_signature_deserializer(const void* data, SIZE_T size,
                                                        const IID* iid, void** out) {
    return forward("D3D12CreateRootSignatureDeserializer", data, size, iid, out);
}

HRESULT WINAPI proxy_create_versioned_root_signature_deserializer(const void* data, SIZE_T size,
                                                                  const IID* iid, void** out) {
    return forward("D3D12CreateVersionedRootSignatureDeserializer", data, size, iid, out);
}

HRESULT WINAPI proxy_enable_experimental_features(UINT count, const IID* iids, void* configurations,
                                                  UINT* sizes) {
    return forward("D3D12EnableExperimentalFeatures", count, iids, configurations, sizes);
}

HRESULT WINAPI proxy_serialize_root_signature(const void* desc, D3D_ROOT_SIGNATURE_VERSION version,
                                              void** blob, void** errors) {
    return forward("D3D12SerializeRootSignature", desc, version, blob, errors);
}

HRESULT WINAPI proxy_serialize_versioned_root_signature(const void* desc, void** blob,
                                                        void** errors) {
    return forward("D3D12SerializeVersionedRootSignature", desc, blob, errors);
}

BOOL WINAPI DllMain(HINSTANCE, DWORD reason, void* process_is_exiting) {
    if (reason == DLL_PROCESS_DETACH && process_is_exiting) write_summary();
    return TRUE;
}

}  // extern "C"
