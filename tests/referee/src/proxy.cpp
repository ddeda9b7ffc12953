// The exports of d3d12.dll. Each forwards to the system's library; a new device gets its hooks here.
#include "model.h"
#include "removal.h"

using namespace referee;

FARPROC referee::systemFunction(const char* name) {
    static const HMODULE library = [] {
        // Patched vtables point into this module, so it has to outlive any FreeLibrary.
        HMODULE self;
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
    auto function = reinterpret_cast<HRESULT(WINAPI*)(Args...)>(reinterpret_cast<void*>(systemFunction(name)));
    return function ? function(args...) : E_NOTIMPL;
}

extern "C" {

HRESULT WINAPI proxyCreateDevice(IUnknown* adapter, D3D_FEATURE_LEVEL level, const IID* iid, void** out) {
    if (removedDeviceLingers()) return failRemoved(out);
    HRESULT result = forward("D3D12CreateDevice", adapter, level, iid, out);
    if (!created(result, out)) return result;
    if (settings().nullMode) {
        Lock lock;
        installNullMode(static_cast<ID3D12Device*>(*out));
    } else {
        watchDevice(*out);
        hookSwapChainCreation();
    }
    return result;
}

HRESULT WINAPI proxyGetDebugInterface(const IID* iid, void** out) {
    return forward("D3D12GetDebugInterface", iid, out);
}

HRESULT WINAPI proxyCreateRootSignatureDeserializer(const void* data, SIZE_T size, const IID* iid, void** out) {
    return forward("D3D12CreateRootSignatureDeserializer", data, size, iid, out);
}

HRESULT WINAPI proxyCreateVersionedRootSignatureDeserializer(const void* data, SIZE_T size, const IID* iid,
                                                             void** out) {
    return forward("D3D12CreateVersionedRootSignatureDeserializer", data, size, iid, out);
}

HRESULT WINAPI proxyEnableExperimentalFeatures(UINT count, const IID* iids, void* configurations, UINT* sizes) {
    return forward("D3D12EnableExperimentalFeatures", count, iids, configurations, sizes);
}

HRESULT WINAPI proxySerializeRootSignature(const void* desc, D3D_ROOT_SIGNATURE_VERSION version, void** blob,
                                           void** errors) {
    return forward("D3D12SerializeRootSignature", desc, version, blob, errors);
}

HRESULT WINAPI proxySerializeVersionedRootSignature(const void* desc, void** blob, void** errors) {
    return forward("D3D12SerializeVersionedRootSignature", desc, blob, errors);
}

BOOL WINAPI DllMain(HINSTANCE, DWORD reason, void* processIsExiting) {
    if (reason == DLL_PROCESS_DETACH && processIsExiting) writeSummary();
    return TRUE;
}

}  // extern "C"
