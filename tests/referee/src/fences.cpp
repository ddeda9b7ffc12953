// ID3D12Fence: the calls through which the application learns that work is complete.
#include "removal.h"
#include "timeline.h"

namespace referee {
namespace {

ID3D12FenceVtbl real_fence;

UINT64 WINAPI GetCompletedValue(ID3D12Fence* self) {
    Lock lock;
    if (is_removed(self)) return UINT64_MAX;
    UINT64 value = real_fence.GetCompletedValue(self);
    if (auto fence = find<Fence>(self)) observe(*fence, value);
    return value;
}

HRESULT WINAPI SetEventOnCompletion(ID3D12Fence* self, UINT64 value, HANDLE event) {
    if (is_removed(self)) {
        if (event) SetEvent(event);
        return S_OK;
    }
    if (event) {
        Lock lock;
        if (auto fence = find<Fence>(self)) expect_event(*fence, value);
    }
    HRESULT result = real_fence.SetEventOnCompletion(self, value, event);
    if (!event && SUCCEEDED(result)) {
        Lock lock;
        if (auto fence = find<Fence>(self)) observe(*fence, value);
    }
    return result;
}

HRESULT WINAPI Signal(ID3D12Fence* self, UINT64 value) {
    if (!InternalCalls::depth) {
        Lock lock;
        if (is_removed(self)) return S_OK;
        if (auto fence = find<Fence>(self)) signal_from_cpu(*fence, value);
    }
    return real_fence.Signal(self, value);
}

}  // namespace

UINT64 peek_value(const Fence& fence) {
    return real_fence.GetCompletedValue(static_cast<ID3D12Fence*>(fence.pointer));
}

void hook_fence(void* fence) {
    auto& vtable = vtable_of<ID3D12FenceVtbl>(fence);
    REFEREE_HOOK(vtable, real_fence, GetCompletedValue);
    REFEREE_HOOK(vtable, real_fence, SetEventOnCompletion);
    REFEREE_HOOK(vtable, real_fence, Signal);
}

}  // namespace referee
