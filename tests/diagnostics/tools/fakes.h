#pragma once

#include <d3d11.h>
#include <d3d12.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

// Microsoft's debug interfaces as their documentation describes them, since Wine has none.
// NOLINTBEGIN(readability-identifier-naming): COM's names
namespace test {

/// A COM object on the stack, which counts its references. It answers for `Interface`, for those of
/// `Older` that it extends, and for what its `companion` answers for.
template <class Interface, class... Older>
struct Fake : Interface {
    virtual ~Fake() = default;

    HRESULT WINAPI QueryInterface(REFIID id, void** found) override {
        *found = nullptr;
        if (id != __uuidof(Interface) && ((id != __uuidof(Older)) && ...))
            return companion != nullptr ? companion->QueryInterface(id, found) : E_NOINTERFACE;
        *found = static_cast<Interface*>(this);
        AddRef();
        return S_OK;
    }
    ULONG WINAPI AddRef() override { return ++references; }
    ULONG WINAPI Release() override { return --references; }

    ULONG references = 0;
    IUnknown* companion = nullptr;
};

/// ID3D11InfoQueue or ID3D12InfoQueue, with one storage filter that only denies.
template <class Interface, class Filter, class Message>
struct FakeInfoQueue : Fake<Interface> {
    using Category = decltype(Message::Category);
    using Level = decltype(Message::Severity);
    using Id = decltype(Message::ID);

    struct Stored {
        Level level;
        Id id;
        std::string text;
    };

    void say(int level, int id, const char* text) {
        AddMessage({}, static_cast<Level>(level), static_cast<Id>(id), text);
    }

    HRESULT WINAPI AddMessage(Category, Level level, Id id, const char* text) override {
        if (std::ranges::count(denied_levels, level) + std::ranges::count(denied_ids, id) > 0)
            return S_OK;
        stored.push_back({level, id, text});
        if (GetBreakOnSeverity(level)) ++breaks;
        return S_OK;
    }
    HRESULT WINAPI GetMessage(UINT64 index, Message* message, SIZE_T* size) override {
        const Stored& found = stored.at(index);
        const SIZE_T text_size = found.text.size() + 1;
        if (message == nullptr) {
            *size = sizeof(Message) + text_size;
            return S_FALSE;
        }
        if (*size < sizeof(Message) + text_size) return E_INVALIDARG;
        const void* text = std::memcpy(message + 1, found.text.c_str(), text_size);
        *message = {{}, found.level, found.id, static_cast<const char*>(text), text_size};
        return S_OK;
    }
    UINT64 WINAPI GetNumStoredMessagesAllowedByRetrievalFilter() override { return stored.size(); }
    void WINAPI ClearStoredMessages() override { stored.clear(); }
    HRESULT WINAPI PushStorageFilter(Filter* filter) override {
        const auto& denied = filter->DenyList;
        denied_levels.assign(denied.pSeverityList, denied.pSeverityList + denied.NumSeverities);
        denied_ids.assign(denied.pIDList, denied.pIDList + denied.NumIDs);
        return S_OK;
    }
    void WINAPI PopStorageFilter() override {
        denied_levels.clear();
        denied_ids.clear();
    }
    HRESULT WINAPI SetBreakOnSeverity(Level level, BOOL on) override {
        if (on) breaking_levels.push_back(level);
        return S_OK;
    }
    BOOL WINAPI GetBreakOnSeverity(Level level) override {
        return std::ranges::count(breaking_levels, level) > 0;
    }

    // The library calls none of these.
    HRESULT WINAPI SetMessageCountLimit(UINT64) override { return E_NOTIMPL; }
    UINT64 WINAPI GetNumMessagesAllowedByStorageFilter() override { return 0; }
    UINT64 WINAPI GetNumMessagesDeniedByStorageFilter() override { return 0; }
    UINT64 WINAPI GetNumStoredMessages() override { return 0; }
    UINT64 WINAPI GetNumMessagesDiscardedByMessageCountLimit() override { return 0; }
    UINT64 WINAPI GetMessageCountLimit() override { return 0; }
    HRESULT WINAPI AddStorageFilterEntries(Filter*) override { return E_NOTIMPL; }
    HRESULT WINAPI GetStorageFilter(Filter*, SIZE_T*) override { return E_NOTIMPL; }
    void WINAPI ClearStorageFilter() override {}
    HRESULT WINAPI PushEmptyStorageFilter() override { return E_NOTIMPL; }
    HRESULT WINAPI PushCopyOfStorageFilter() override { return E_NOTIMPL; }
    UINT WINAPI GetStorageFilterStackSize() override { return 0; }
    HRESULT WINAPI AddRetrievalFilterEntries(Filter*) override { return E_NOTIMPL; }
    HRESULT WINAPI GetRetrievalFilter(Filter*, SIZE_T*) override { return E_NOTIMPL; }
    void WINAPI ClearRetrievalFilter() override {}
    HRESULT WINAPI PushEmptyRetrievalFilter() override { return E_NOTIMPL; }
    HRESULT WINAPI PushCopyOfRetrievalFilter() override { return E_NOTIMPL; }
    HRESULT WINAPI PushRetrievalFilter(Filter*) override { return E_NOTIMPL; }
    void WINAPI PopRetrievalFilter() override {}
    UINT WINAPI GetRetrievalFilterStackSize() override { return 0; }
    HRESULT WINAPI AddApplicationMessage(Level, const char*) override { return E_NOTIMPL; }
    HRESULT WINAPI SetBreakOnCategory(Category, BOOL) override { return E_NOTIMPL; }
    HRESULT WINAPI SetBreakOnID(Id, BOOL) override { return E_NOTIMPL; }
    BOOL WINAPI GetBreakOnCategory(Category) override { return FALSE; }
    BOOL WINAPI GetBreakOnID(Id) override { return FALSE; }
    void WINAPI SetMuteDebugOutput(BOOL) override {}
    BOOL WINAPI GetMuteDebugOutput() override { return FALSE; }

    std::vector<Stored> stored;
    std::vector<Level> denied_levels;
    std::vector<Id> denied_ids;
    std::vector<Level> breaking_levels;
    int breaks = 0;
};

using FakeQueue11 = FakeInfoQueue<ID3D11InfoQueue, D3D11_INFO_QUEUE_FILTER, D3D11_MESSAGE>;
using FakeQueue12 = FakeInfoQueue<ID3D12InfoQueue, D3D12_INFO_QUEUE_FILTER, D3D12_MESSAGE>;

/// Each of these two finds the device and a leaked buffer.
struct FakeLeaks11 : Fake<ID3D11Debug> {
    HRESULT WINAPI ReportLiveDeviceObjects(D3D11_RLDO_FLAGS) override {
        queue.say(D3D11_MESSAGE_SEVERITY_WARNING, D3D11_MESSAGE_ID_LIVE_DEVICE, "Live device");
        queue.say(D3D11_MESSAGE_SEVERITY_WARNING, D3D11_MESSAGE_ID_LIVE_BUFFER, "Live buffer");
        return S_OK;
    }
    HRESULT WINAPI SetFeatureMask(UINT) override { return E_NOTIMPL; }
    UINT WINAPI GetFeatureMask() override { return 0; }
    HRESULT WINAPI SetPresentPerRenderOpDelay(UINT) override { return E_NOTIMPL; }
    UINT WINAPI GetPresentPerRenderOpDelay() override { return 0; }
    HRESULT WINAPI SetSwapChain(IDXGISwapChain*) override { return E_NOTIMPL; }
    HRESULT WINAPI GetSwapChain(IDXGISwapChain**) override { return E_NOTIMPL; }
    HRESULT WINAPI ValidateContext(ID3D11DeviceContext*) override { return E_NOTIMPL; }
    HRESULT WINAPI ValidateContextForDispatch(ID3D11DeviceContext*) override { return E_NOTIMPL; }

    FakeQueue11 queue;
};

struct FakeLeaks12 : Fake<ID3D12DebugDevice> {
    HRESULT WINAPI ReportLiveDeviceObjects(D3D12_RLDO_FLAGS) override {
        queue.say(D3D12_MESSAGE_SEVERITY_WARNING, D3D12_MESSAGE_ID_LIVE_DEVICE, "Live device");
        queue.say(D3D12_MESSAGE_SEVERITY_WARNING, D3D12_MESSAGE_ID_LIVE_RESOURCE, "Live buffer");
        return S_OK;
    }
    HRESULT WINAPI SetFeatureMask(D3D12_DEBUG_FEATURE) override { return E_NOTIMPL; }
    D3D12_DEBUG_FEATURE WINAPI GetFeatureMask() override { return {}; }

    FakeQueue12 queue;
};

struct FakeDebug : Fake<ID3D12Debug> {
    void WINAPI EnableDebugLayer() override { ++enabled; }

    int enabled = 0;
};

struct FakeDebug1 : Fake<ID3D12Debug1> {
    void WINAPI EnableDebugLayer() override {}
    void WINAPI SetEnableGPUBasedValidation(BOOL on) override { gpu_validation = on; }
    void WINAPI SetEnableSynchronizedCommandQueueValidation(BOOL) override {}

    bool gpu_validation = false;
};

struct FakeDredSettings
    : Fake<ID3D12DeviceRemovedExtendedDataSettings1, ID3D12DeviceRemovedExtendedDataSettings> {
    using Setting = D3D12_DRED_ENABLEMENT;
    void WINAPI SetAutoBreadcrumbsEnablement(Setting on) override { settings.push_back(on); }
    void WINAPI SetPageFaultEnablement(Setting on) override { settings.push_back(on); }
    void WINAPI SetBreadcrumbContextEnablement(Setting on) override { settings.push_back(on); }
    void WINAPI SetWatsonDumpEnablement(Setting) override {}

    std::vector<Setting> settings;
};

struct FakeDred : Fake<ID3D12DeviceRemovedExtendedData1, ID3D12DeviceRemovedExtendedData> {
    HRESULT WINAPI GetAutoBreadcrumbsOutput(D3D12_DRED_AUTO_BREADCRUMBS_OUTPUT* out) override {
        *out = {plain_lists};
        return plain_lists != nullptr ? S_OK : DXGI_ERROR_UNSUPPORTED;
    }
    HRESULT WINAPI GetAutoBreadcrumbsOutput1(D3D12_DRED_AUTO_BREADCRUMBS_OUTPUT1* out) override {
        *out = {lists};
        return lists != nullptr ? S_OK : DXGI_ERROR_UNSUPPORTED;
    }
    HRESULT WINAPI GetPageFaultAllocationOutput(D3D12_DRED_PAGE_FAULT_OUTPUT* out) override {
        *out = fault;
        return S_OK;
    }
    HRESULT WINAPI GetPageFaultAllocationOutput1(D3D12_DRED_PAGE_FAULT_OUTPUT1*) override {
        return E_NOTIMPL;
    }

    const D3D12_AUTO_BREADCRUMB_NODE* plain_lists = nullptr;
    const D3D12_AUTO_BREADCRUMB_NODE1* lists = nullptr;
    D3D12_DRED_PAGE_FAULT_OUTPUT fault{};
};

}  // namespace test
// NOLINTEND(readability-identifier-naming)
