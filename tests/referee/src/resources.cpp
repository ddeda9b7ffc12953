// The creation of heaps and resources, and the map from GPU addresses to buffers.
#include <algorithm>

#include "formats.h"
#include "removal.h"
#include "states.h"

namespace referee {
namespace {

using DeviceSelf = ID3D12Device10;
ID3D12Device10Vtbl real_resources;

// D3D12_RESOURCE_DESC1 only appends a member.
const D3D12_RESOURCE_DESC* plain(const D3D12_RESOURCE_DESC1* desc) {
    return reinterpret_cast<const D3D12_RESOURCE_DESC*>(desc);
}

struct Creation {
    const char* call;
    const D3D12_RESOURCE_DESC* desc;
    States state;
    const D3D12_CLEAR_VALUE* clear_value;
    D3D12_HEAP_TYPE heap_type = D3D12_HEAP_TYPE_DEFAULT;
    D3D12_HEAP_FLAGS heap_flags = D3D12_HEAP_FLAG_NONE;
    Ref<Heap> heap = nullptr;
    bool committed = false;
};

void check_creation(const Creation& creation) {
    const D3D12_RESOURCE_DESC& desc = *creation.desc;
    Resource draft;
    draft.desc = desc;
    draft.kind = draft.is_buffer() ? "new buffer" : "new texture";
    draft.name = draft.is_buffer()
                     ? std::to_string(desc.Width) + " bytes"
                     : std::to_string(desc.Width) + "x" + std::to_string(desc.Height) + " " +
                           format_name(desc.Format);
    auto require_state = [&](States required, const char* heap) {
        if (creation.state != required)
            report("STATE-INITIAL", draft.label(), "%s in %s heap: expected %s, actual %s",
                   creation.call, heap, state_name(required).c_str(),
                   state_name(creation.state).c_str());
    };
    if (creation.heap_type == D3D12_HEAP_TYPE_UPLOAD)
        require_state(state::generic_read, "an upload");
    else if (creation.heap_type == D3D12_HEAP_TYPE_READBACK)
        require_state(state::copy_dest, "a readback");
    else
        check_state_is_valid(draft, creation.state, creation.call);

    if (creation.clear_value && (draft.is_buffer() || !draft.is_target()))
        report("RES-CLEAR-VALUE", draft.label(),
               "%s: expected no optimized clear value without a render or depth target flag, "
               "actual one given",
               creation.call);
    if (block_of(desc.Format).edge == 4 && (desc.Width % 4 || desc.Height % 4))
        report("RES-BLOCK-SIZE", draft.label(),
               "%s: expected a block-compressed size in multiples of 4, actual %llux%u",
               creation.call, desc.Width, desc.Height);
    if (is_srgb(desc.Format) && draft.has(D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS))
        report("UAV-SRGB", draft.label(),
               "%s with ALLOW_UNORDERED_ACCESS: expected a linear or typeless format, actual sRGB",
               creation.call);
}

template <class Create>
HRESULT create_resource(DeviceSelf* self, const Creation& creation, void** out, Create create) {
    if (creation.desc && out)
        check_creation(creation);  // without `out` the call is only a capability test
    return create_object(self, out, create, [&](void* pointer) {
        bool fixed = creation.heap_type == D3D12_HEAP_TYPE_UPLOAD ||
                     creation.heap_type == D3D12_HEAP_TYPE_READBACK;
        auto resource = track_resource(pointer, self, creation.state, fixed);
        resource->heap = creation.heap;
        if (creation.heap_flags & D3D12_HEAP_FLAG_CREATE_NOT_RESIDENT) resource->residency = 0;
        if (!creation.committed && resource->is_target())
            for (Subresource& sub : resource->subresources) sub.initialised = false;
    });
}

Creation committed(const D3D12_HEAP_PROPERTIES* heap, D3D12_HEAP_FLAGS flags,
                   const D3D12_RESOURCE_DESC* desc, States state, const D3D12_CLEAR_VALUE* clear) {
    return {"CreateCommittedResource",
            desc,
            state,
            clear,
            heap ? heap->Type : D3D12_HEAP_TYPE_DEFAULT,
            flags,
            nullptr,
            true};
}

Creation placed(ID3D12Heap* pointer, const D3D12_RESOURCE_DESC* desc, States state,
                const D3D12_CLEAR_VALUE* clear) {
    Lock lock;
    auto heap = find<Heap>(pointer);
    return {"CreatePlacedResource",
            desc,
            state,
            clear,
            heap ? heap->desc.Properties.Type : D3D12_HEAP_TYPE_DEFAULT,
            {},
            heap};
}

HRESULT WINAPI CreateCommittedResource(DeviceSelf* self, const D3D12_HEAP_PROPERTIES* heap,
                                       D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC* desc,
                                       D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear,
                                       REFIID iid, void** out) {
    return create_resource(self, committed(heap, flags, desc, state, clear), out, [&] {
        return real_resources.CreateCommittedResource(self, heap, flags, desc, state, clear, iid,
                                                      out);
    });
}

HRESULT WINAPI CreateCommittedResource1(DeviceSelf* self, const D3D12_HEAP_PROPERTIES* heap,
                                        D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC* desc,
                                        D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear,
                                        ID3D12ProtectedResourceSession* session, REFIID iid,
                                        void** out) {
    return create_resource(self, committed(heap, flags, desc, state, clear), out, [&] {
        return real_resources.CreateCommittedResource1(self, heap, flags, desc, state, clear,
                                                       session, iid, out);
    });
}

HRESULT WINAPI CreateCommittedResource2(DeviceSelf* self, const D3D12_HEAP_PROPERTIES* heap,
                                        D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC1* desc,
                                        D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear,
                                        ID3D12ProtectedResourceSession* session, REFIID iid,
                                        void** out) {
    return create_resource(self, committed(heap, flags, plain(desc), state, clear), out, [&] {
        return real_resources.CreateCommittedResource2(self, heap, flags, desc, state, clear,
                                                       session, iid, out);
    });
}

HRESULT WINAPI CreatePlacedResource(DeviceSelf* self, ID3D12Heap* heap, UINT64 offset,
                                    const D3D12_RESOURCE_DESC* desc, D3D12_RESOURCE_STATES state,
                                    const D3D12_CLEAR_VALUE* clear, REFIID iid, void** out) {
    return create_resource(self, placed(heap, desc, state, clear), out, [&] {
        return real_resources.CreatePlacedResource(self, heap, offset, desc, state, clear, iid,
                                                   out);
    });
}

HRESULT WINAPI CreatePlacedResource1(DeviceSelf* self, ID3D12Heap* heap, UINT64 offset,
                                     const D3D12_RESOURCE_DESC1* desc, D3D12_RESOURCE_STATES state,
                                     const D3D12_CLEAR_VALUE* clear, REFIID iid, void** out) {
    return create_resource(self, placed(heap, plain(desc), state, clear), out, [&] {
        return real_resources.CreatePlacedResource1(self, heap, offset, desc, state, clear, iid,
                                                    out);
    });
}

HRESULT WINAPI CreateReservedResource(DeviceSelf* self, const D3D12_RESOURCE_DESC* desc,
                                      D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear,
                                      REFIID iid, void** out) {
    return create_resource(self, {"CreateReservedResource", desc, States(state), clear}, out, [&] {
        return real_resources.CreateReservedResource(self, desc, state, clear, iid, out);
    });
}

HRESULT WINAPI CreateReservedResource1(DeviceSelf* self, const D3D12_RESOURCE_DESC* desc,
                                       D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear,
                                       ID3D12ProtectedResourceSession* session, REFIID iid,
                                       void** out) {
    return create_resource(self, {"CreateReservedResource", desc, States(state), clear}, out, [&] {
        return real_resources.CreateReservedResource1(self, desc, state, clear, session, iid, out);
    });
}

void record_heap(DeviceSelf* self, void* pointer, const D3D12_HEAP_DESC& desc) {
    auto heap = std::make_shared<Heap>();
    heap->desc = desc;
    heap->residency = desc.Flags & D3D12_HEAP_FLAG_CREATE_NOT_RESIDENT ? 0 : 1;
    track(pointer, heap, self);
}

HRESULT WINAPI CreateHeap(DeviceSelf* self, const D3D12_HEAP_DESC* desc, REFIID iid, void** out) {
    return create_object(
        self, out, [&] { return real_resources.CreateHeap(self, desc, iid, out); },
        [&](void* heap) { record_heap(self, heap, *desc); });
}

HRESULT WINAPI CreateHeap1(DeviceSelf* self, const D3D12_HEAP_DESC* desc,
                           ID3D12ProtectedResourceSession* session, REFIID iid, void** out) {
    return create_object(
        self, out, [&] { return real_resources.CreateHeap1(self, desc, session, iid, out); },
        [&](void* heap) { record_heap(self, heap, *desc); });
}

}  // namespace

Ref<Resource> track_resource(void* pointer, void* device, States initial, bool state_is_fixed) {
    auto resource = std::make_shared<Resource>();
    auto com = static_cast<ID3D12Resource*>(pointer);
    const D3D12_RESOURCE_DESC& desc = *com->lpVtbl->GetDesc(com, &resource->desc);
    resource->kind = resource->is_buffer() ? "buffer" : "texture";
    resource->mips = std::max<UINT>(desc.MipLevels, 1);
    resource->layers = desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D
                           ? 1
                           : std::max<UINT>(desc.DepthOrArraySize, 1);
    resource->planes = plane_count(desc.Format);
    resource->state_is_fixed = state_is_fixed;
    // Windows starts a buffer in COMMON whatever was asked for.
    if (resource->always_decays() && !state_is_fixed) initial = state::common;
    resource->subresources.assign(resource->mips * resource->layers * resource->planes,
                                  {.state = initial});
    if (resource->is_buffer()) resource->address = com->lpVtbl->GetGPUVirtualAddress(com);
    track(pointer, resource, device);
    if (resource->address) resource->device->buffers_by_address[resource->address] = resource.get();
    return resource;
}

bool Resource::on_final_release() {
    if (swap_chain) return true;  // the swap chain keeps its buffers alive
    if (address) {
        auto& buffers = device->buffers_by_address;
        if (auto entry = buffers.find(address); entry != buffers.end() && entry->second == this)
            buffers.erase(entry);
    }
    return Object::on_final_release();
}

// A placed resource holds a reference to its heap, so the last such resource is the one that gets
// judged.
bool Heap::on_final_release() {
    forget(*this);
    return true;
}

Ref<Resource> buffer_at(const Device& device, UINT64 address, UINT64 size, const char* what) {
    if (!address) return nullptr;
    const auto& buffers = device.buffers_by_address;
    auto after = buffers.upper_bound(address);
    Ref<Resource> buffer = after == buffers.begin() ? nullptr : ref_to(*std::prev(after)->second);
    if (!buffer || address - buffer->address > buffer->desc.Width) {
        report("VIEW-BOUNDS", "GPU address",
               "%s: expected an address in a live buffer, actual 0x%llx", what, address);
        return nullptr;
    }
    if (UINT64 end = address - buffer->address + size; end > buffer->desc.Width)
        report("VIEW-BOUNDS", buffer->label(), "%s: expected to end by byte %llu, actual %llu",
               what, buffer->desc.Width, end);
    return buffer;
}

void hook_resources(void* device) {
    auto& vtable = vtable_of<ID3D12Device10Vtbl>(device);
    REFEREE_HOOK(vtable, real_resources, CreateCommittedResource);
    REFEREE_HOOK(vtable, real_resources, CreatePlacedResource);
    REFEREE_HOOK(vtable, real_resources, CreateReservedResource);
    REFEREE_HOOK(vtable, real_resources, CreateHeap);
    if (supports(device, IID_ID3D12Device4)) {
        REFEREE_HOOK(vtable, real_resources, CreateCommittedResource1);
        REFEREE_HOOK(vtable, real_resources, CreateReservedResource1);
        REFEREE_HOOK(vtable, real_resources, CreateHeap1);
    }
    if (supports(device, IID_ID3D12Device8)) {
        REFEREE_HOOK(vtable, real_resources, CreateCommittedResource2);
        REFEREE_HOOK(vtable, real_resources, CreatePlacedResource1);
    }
}

}  // namespace referee
