// ID3D12Device: queues, allocators, lists, fences, residency and the removed state.
#include "recording.h"
#include "removal.h"
#include "timeline.h"

namespace referee {
namespace {

using DeviceSelf = ID3D12Device10;
ID3D12Device10Vtbl real_device;
ID3D12CommandAllocatorVtbl real_allocator;

void record_queue(DeviceSelf* self, void* pointer, D3D12_COMMAND_LIST_TYPE type) {
    auto queue = std::make_shared<Queue>();
    queue->type = type;
    track(pointer, queue, self);
    hook_queue(pointer);
}

HRESULT WINAPI CreateCommandQueue(DeviceSelf* self, const D3D12_COMMAND_QUEUE_DESC* desc,
                                  REFIID iid, void** out) {
    return create_object(
        self, out, [&] { return real_device.CreateCommandQueue(self, desc, iid, out); },
        [&](void* queue) { record_queue(self, queue, desc->Type); });
}

HRESULT WINAPI CreateCommandQueue1(DeviceSelf* self, const D3D12_COMMAND_QUEUE_DESC* desc,
                                   REFIID creator, REFIID iid, void** out) {
    return create_object(
        self, out, [&] { return real_device.CreateCommandQueue1(self, desc, creator, iid, out); },
        [&](void* queue) { record_queue(self, queue, desc->Type); });
}

// ID3D12CommandAllocator::Reset. A reset in flight is held back, or Wine would free commands that
// are running.
HRESULT WINAPI Reset(ID3D12CommandAllocator* self) {
    if (Lock lock; auto allocator = find<Allocator>(self)) {
        if (auto list = allocator->open_list.lock()) {
            report("LIST-ALLOCATOR", allocator->label(),
                   "Reset: expected no open list, actual %s is recording", list->label().c_str());
            return E_FAIL;
        }
        ++allocator->resets;
        if (!check_idle(*allocator, allocator->last_uses, "LIFE-ALLOCATOR", "Reset")) return S_OK;
    }
    return real_allocator.Reset(self);
}

HRESULT WINAPI CreateCommandAllocator(DeviceSelf* self, D3D12_COMMAND_LIST_TYPE type, REFIID iid,
                                      void** out) {
    return create_object(
        self, out, [&] { return real_device.CreateCommandAllocator(self, type, iid, out); },
        [&](void* pointer) {
            auto allocator = std::make_shared<Allocator>();
            allocator->type = type;
            track(pointer, allocator, self);
            REFEREE_HOOK(vtable_of<ID3D12CommandAllocatorVtbl>(pointer), real_allocator, Reset);
        });
}

Ref<CommandList> record_list(DeviceSelf* self, void* pointer, D3D12_COMMAND_LIST_TYPE type) {
    auto list = std::make_shared<CommandList>();
    list->type = type;
    track(pointer, list, self);
    hook_command_list(pointer);
    hook_transfers(pointer);
    return list;
}

HRESULT WINAPI CreateCommandList(DeviceSelf* self, UINT nodes, D3D12_COMMAND_LIST_TYPE type,
                                 ID3D12CommandAllocator* allocator, ID3D12PipelineState* pipeline,
                                 REFIID iid, void** out) {
    if (Lock lock; !check_allocator_is_free(allocator, type, "CreateCommandList"))
        return E_INVALIDARG;
    return create_object(
        self, out,
        [&] {
            return real_device.CreateCommandList(self, nodes, type, allocator, pipeline, iid, out);
        },
        [&](void* list) { record_list(self, list, type)->begin(allocator, pipeline); });
}

HRESULT WINAPI CreateCommandList1(DeviceSelf* self, UINT nodes, D3D12_COMMAND_LIST_TYPE type,
                                  D3D12_COMMAND_LIST_FLAGS flags, REFIID iid, void** out) {
    return create_object(
        self, out,
        [&] { return real_device.CreateCommandList1(self, nodes, type, flags, iid, out); },
        [&](void* list) { record_list(self, list, type); });
}

HRESULT WINAPI CreateFence(DeviceSelf* self, UINT64 value, D3D12_FENCE_FLAGS flags, REFIID iid,
                           void** out) {
    return create_object(
        self, out, [&] { return real_device.CreateFence(self, value, flags, iid, out); },
        [&](void* pointer) {
            auto fence = std::make_shared<Fence>();
            fence->promised = value;
            track(pointer, fence, self);
            hook_fence(pointer);
        });
}

// With WAIT_ANY each fence that has arrived counts, which errs towards silence.
HRESULT WINAPI SetEventOnMultipleFenceCompletion(DeviceSelf* self, ID3D12Fence* const* fences,
                                                 const UINT64* values, UINT count,
                                                 D3D12_MULTIPLE_FENCE_WAIT_FLAGS flags,
                                                 HANDLE event) {
    if (is_removed(self)) {
        if (event) SetEvent(event);
        return S_OK;
    }
    HRESULT result =
        real_device.SetEventOnMultipleFenceCompletion(self, fences, values, count, flags, event);
    Lock lock;
    for (UINT i = 0; SUCCEEDED(result) && i < count; ++i)
        if (auto fence = find<Fence>(fences[i])) expect_event(*fence, values[i]);
    return result;
}

HRESULT WINAPI CreateQueryHeap(DeviceSelf* self, const D3D12_QUERY_HEAP_DESC* desc, REFIID iid,
                               void** out) {
    return create_object(
        self, out, [&] { return real_device.CreateQueryHeap(self, desc, iid, out); },
        [&](void* heap) { track(heap, std::make_shared<Object>("query heap"), self); });
}

void add_residency(UINT count, ID3D12Pageable* const* objects) {
    Lock lock;
    for (UINT i = 0; i < count; ++i)
        if (Object* object = find_object(objects[i])) ++object->residency;
}

HRESULT WINAPI MakeResident(DeviceSelf* self, UINT count, ID3D12Pageable* const* objects) {
    if (is_removed(self)) return DXGI_ERROR_DEVICE_REMOVED;
    add_residency(count, objects);
    return real_device.MakeResident(self, count, objects);
}

HRESULT WINAPI EnqueueMakeResident(DeviceSelf* self, D3D12_RESIDENCY_FLAGS flags, UINT count,
                                   ID3D12Pageable* const* objects, ID3D12Fence* fence,
                                   UINT64 value) {
    if (is_removed(self)) return DXGI_ERROR_DEVICE_REMOVED;
    HRESULT result = real_device.EnqueueMakeResident(self, flags, count, objects, fence, value);
    if (SUCCEEDED(result)) add_residency(count, objects);
    return result;
}

HRESULT WINAPI Evict(DeviceSelf* self, UINT count, ID3D12Pageable* const* objects) {
    for (UINT i = 0; i < count; ++i) {
        Lock lock;
        Object* object = find_object(objects[i]);
        if (!object || object->residency <= 0) continue;
        if (--object->residency == 0) check_idle(*object, object->last_uses, "LIFE-EVICT", "Evict");
    }
    return real_device.Evict(self, count, objects);
}

HRESULT WINAPI GetDeviceRemovedReason(DeviceSelf* self) {
    return is_removed(self) ? DXGI_ERROR_DEVICE_REMOVED : real_device.GetDeviceRemovedReason(self);
}

void WINAPI RemoveDevice(DeviceSelf* self) {
    Ref<Device> device;
    {
        Lock lock;
        device = find<Device>(self);
    }
    if (device) remove_device(device);
}

}  // namespace

void watch_device(void* device) {
    Lock lock;
    if (find_object(device)) return;
    track(device, std::make_shared<Device>(), nullptr);

    auto& vtable = vtable_of<ID3D12Device10Vtbl>(device);
    REFEREE_HOOK(vtable, real_device, CreateCommandQueue);
    REFEREE_HOOK(vtable, real_device, CreateCommandAllocator);
    REFEREE_HOOK(vtable, real_device, CreateCommandList);
    REFEREE_HOOK(vtable, real_device, CreateFence);
    REFEREE_HOOK(vtable, real_device, CreateQueryHeap);
    REFEREE_HOOK(vtable, real_device, MakeResident);
    REFEREE_HOOK(vtable, real_device, Evict);
    REFEREE_HOOK(vtable, real_device, GetDeviceRemovedReason);
    if (supports(device, IID_ID3D12Device1))
        REFEREE_HOOK(vtable, real_device, SetEventOnMultipleFenceCompletion);
    if (supports(device, IID_ID3D12Device3)) REFEREE_HOOK(vtable, real_device, EnqueueMakeResident);
    if (supports(device, IID_ID3D12Device4)) REFEREE_HOOK(vtable, real_device, CreateCommandList1);
    if (supports(device, IID_ID3D12Device5)) REFEREE_HOOK(vtable, real_device, RemoveDevice);
    if (supports(device, IID_ID3D12Device9)) REFEREE_HOOK(vtable, real_device, CreateCommandQueue1);
    hook_resources(device);
    hook_views(device);
    hook_pipelines(device);
}

}  // namespace referee
