// The creation of heaps and resources, and the map from GPU addresses to buffers.
#include <algorithm>

#include "formats.h"
#include "removal.h"
#include "states.h"

namespace referee {
namespace {

using DeviceSelf = ID3D12Device10;
ID3D12Device10Vtbl real_resources;
auto& buffersByAddress = *new std::map<UINT64, Ref<Resource>>;

// D3D12_RESOURCE_DESC1 only appends a member.
const D3D12_RESOURCE_DESC* plain(const D3D12_RESOURCE_DESC1* desc) {
    return reinterpret_cast<const D3D12_RESOURCE_DESC*>(desc);
}

struct Creation {
    const char* call;
    const D3D12_RESOURCE_DESC* desc;
    States state;
    const D3D12_CLEAR_VALUE* clearValue;
    D3D12_HEAP_TYPE heapType = D3D12_HEAP_TYPE_DEFAULT;
    D3D12_HEAP_FLAGS heapFlags = D3D12_HEAP_FLAG_NONE;
    Ref<Heap> heap = nullptr;
    bool committed = false;
};

void checkCreation(const Creation& creation) {
    const D3D12_RESOURCE_DESC& desc = *creation.desc;
    Resource draft;
    draft.desc = desc;
    draft.kind = draft.isBuffer() ? "new buffer" : "new texture";
    draft.name = draft.isBuffer()
                     ? std::to_string(desc.Width) + " bytes"
                     : std::to_string(desc.Width) + "x" + std::to_string(desc.Height) + " " + formatName(desc.Format);
    auto requireState = [&](States required, const char* heap) {
        if (creation.state != required)
            report("STATE-INITIAL", draft.label(), "%s in %s heap: expected %s, actual %s", creation.call, heap,
                   stateName(required).c_str(), stateName(creation.state).c_str());
    };
    if (creation.heapType == D3D12_HEAP_TYPE_UPLOAD)
        requireState(state::GenericRead, "an upload");
    else if (creation.heapType == D3D12_HEAP_TYPE_READBACK)
        requireState(state::CopyDest, "a readback");
    else
        checkStateIsValid(draft, creation.state, creation.call);

    if (creation.clearValue && (draft.isBuffer() || !draft.isTarget()))
        report("RES-CLEAR-VALUE", draft.label(),
               "%s: expected no optimized clear value without a render or depth target flag, actual one given",
               creation.call);
    if (blockOf(desc.Format).edge == 4 && (desc.Width % 4 || desc.Height % 4))
        report("RES-BLOCK-SIZE", draft.label(),
               "%s: expected a block-compressed size in multiples of 4, actual %llux%u", creation.call, desc.Width,
               desc.Height);
    if (isSrgb(desc.Format) && draft.has(D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS))
        report("UAV-SRGB", draft.label(),
               "%s with ALLOW_UNORDERED_ACCESS: expected a linear or typeless format, actual sRGB", creation.call);
}

template <class Create>
HRESULT createResource(DeviceSelf* self, const Creation& creation, void** out, Create create) {
    if (creation.desc && out) checkCreation(creation);  // without `out` the call is only a capability test
    return createObject(self, out, create, [&](void* pointer) {
        bool fixed = creation.heapType == D3D12_HEAP_TYPE_UPLOAD || creation.heapType == D3D12_HEAP_TYPE_READBACK;
        auto resource = trackResource(pointer, self, creation.state, fixed);
        resource->heap = creation.heap;
        if (creation.heapFlags & D3D12_HEAP_FLAG_CREATE_NOT_RESIDENT) resource->residency = 0;
        if (!creation.committed && resource->isTarget())
            for (Subresource& sub : resource->subresources) sub.initialised = false;
    });
}

Creation committed(const D3D12_HEAP_PROPERTIES* heap, D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC* desc,
                   States state, const D3D12_CLEAR_VALUE* clear) {
    return {"CreateCommittedResource",
            desc,
            state,
            clear,
            heap ? heap->Type : D3D12_HEAP_TYPE_DEFAULT,
            flags,
            nullptr,
            true};
}

Creation placed(ID3D12Heap* pointer, const D3D12_RESOURCE_DESC* desc, States state, const D3D12_CLEAR_VALUE* clear) {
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

HRESULT WINAPI CreateCommittedResource(DeviceSelf* self, const D3D12_HEAP_PROPERTIES* heap, D3D12_HEAP_FLAGS flags,
                                       const D3D12_RESOURCE_DESC* desc, D3D12_RESOURCE_STATES state,
                                       const D3D12_CLEAR_VALUE* clear, REFIID iid, void** out) {
    return createResource(self, committed(heap, flags, desc, state, clear), out, [&] {
        return real_resources.CreateCommittedResource(self, heap, flags, desc, state, clear, iid, out);
    });
}

HRESULT WINAPI CreateCommittedResource1(DeviceSelf* self, const D3D12_HEAP_PROPERTIES* heap, D3D12_HEAP_FLAGS flags,
                                        const D3D12_RESOURCE_DESC* desc, D3D12_RESOURCE_STATES state,
                                        const D3D12_CLEAR_VALUE* clear, ID3D12ProtectedResourceSession* session,
                                        REFIID iid, void** out) {
    return createResource(self, committed(heap, flags, desc, state, clear), out, [&] {
        return real_resources.CreateCommittedResource1(self, heap, flags, desc, state, clear, session, iid, out);
    });
}

HRESULT WINAPI CreateCommittedResource2(DeviceSelf* self, const D3D12_HEAP_PROPERTIES* heap, D3D12_HEAP_FLAGS flags,
                                        const D3D12_RESOURCE_DESC1* desc, D3D12_RESOURCE_STATES state,
                                        const D3D12_CLEAR_VALUE* clear, ID3D12ProtectedResourceSession* session,
                                        REFIID iid, void** out) {
    return createResource(self, committed(heap, flags, plain(desc), state, clear), out, [&] {
        return real_resources.CreateCommittedResource2(self, heap, flags, desc, state, clear, session, iid, out);
    });
}

HRESULT WINAPI CreatePlacedResource(DeviceSelf* self, ID3D12Heap* heap, UINT64 offset, const D3D12_RESOURCE_DESC* desc,
                                    D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear, REFIID iid,
                                    void** out) {
    return createResource(self, placed(heap, desc, state, clear), out,
                          [&] { return real_resources.CreatePlacedResource(self, heap, offset, desc, state, clear, iid, out); });
}

HRESULT WINAPI CreatePlacedResource1(DeviceSelf* self, ID3D12Heap* heap, UINT64 offset, const D3D12_RESOURCE_DESC1* desc,
                                     D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear, REFIID iid,
                                     void** out) {
    return createResource(self, placed(heap, plain(desc), state, clear), out,
                          [&] { return real_resources.CreatePlacedResource1(self, heap, offset, desc, state, clear, iid, out); });
}

HRESULT WINAPI CreateReservedResource(DeviceSelf* self, const D3D12_RESOURCE_DESC* desc, D3D12_RESOURCE_STATES state,
                                      const D3D12_CLEAR_VALUE* clear, REFIID iid, void** out) {
    return createResource(self, {"CreateReservedResource", desc, States(state), clear}, out,
                          [&] { return real_resources.CreateReservedResource(self, desc, state, clear, iid, out); });
}

HRESULT WINAPI CreateReservedResource1(DeviceSelf* self, const D3D12_RESOURCE_DESC* desc, D3D12_RESOURCE_STATES state,
                                       const D3D12_CLEAR_VALUE* clear, ID3D12ProtectedResourceSession* session,
                                       REFIID iid, void** out) {
    return createResource(self, {"CreateReservedResource", desc, States(state), clear}, out,
                          [&] { return real_resources.CreateReservedResource1(self, desc, state, clear, session, iid, out); });
}

void recordHeap(DeviceSelf* self, void* pointer, const D3D12_HEAP_DESC& desc) {
    auto heap = std::make_shared<Heap>();
    heap->desc = desc;
    heap->residency = desc.Flags & D3D12_HEAP_FLAG_CREATE_NOT_RESIDENT ? 0 : 1;
    track(pointer, heap, self);
}

HRESULT WINAPI CreateHeap(DeviceSelf* self, const D3D12_HEAP_DESC* desc, REFIID iid, void** out) {
    return createObject(
        self, out, [&] { return real_resources.CreateHeap(self, desc, iid, out); },
        [&](void* heap) { recordHeap(self, heap, *desc); });
}

HRESULT WINAPI CreateHeap1(DeviceSelf* self, const D3D12_HEAP_DESC* desc, ID3D12ProtectedResourceSession* session, REFIID iid,
                           void** out) {
    return createObject(
        self, out, [&] { return real_resources.CreateHeap1(self, desc, session, iid, out); },
        [&](void* heap) { recordHeap(self, heap, *desc); });
}

}  // namespace

Ref<Resource> trackResource(void* pointer, void* device, States initial, bool stateIsFixed) {
    auto resource = std::make_shared<Resource>();
    auto com = static_cast<ID3D12Resource*>(pointer);
    const D3D12_RESOURCE_DESC& desc = *com->lpVtbl->GetDesc(com, &resource->desc);
    resource->kind = resource->isBuffer() ? "buffer" : "texture";
    resource->mips = std::max<UINT>(desc.MipLevels, 1);
    resource->layers =
        desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D ? 1 : std::max<UINT>(desc.DepthOrArraySize, 1);
    resource->planes = planeCount(desc.Format);
    resource->stateIsFixed = stateIsFixed;
    // Windows starts a buffer in COMMON whatever was asked for.
    if (resource->alwaysDecays() && !stateIsFixed) initial = state::Common;
    resource->subresources.assign(resource->mips * resource->layers * resource->planes, {.state = initial});
    if (resource->isBuffer()) resource->address = com->lpVtbl->GetGPUVirtualAddress(com);
    if (resource->address) buffersByAddress[resource->address] = resource;
    track(pointer, resource, device);
    return resource;
}

bool Resource::onFinalRelease() {
    if (swapChain) return true;  // the swap chain keeps its buffers alive
    if (auto entry = buffersByAddress.find(address); entry != buffersByAddress.end() && entry->second.get() == this)
        buffersByAddress.erase(entry);
    return Object::onFinalRelease();
}

// A placed resource holds a reference to its heap, so the last such resource is the one that gets judged.
bool Heap::onFinalRelease() {
    forget(*this);
    return true;
}

Ref<Resource> bufferAt(UINT64 address, UINT64 size, const char* what) {
    if (!address) return nullptr;
    auto after = buffersByAddress.upper_bound(address);
    Ref<Resource> buffer = after == buffersByAddress.begin() ? nullptr : std::prev(after)->second;
    if (!buffer || address - buffer->address > buffer->desc.Width) {
        report("VIEW-BOUNDS", "GPU address", "%s: expected an address in a live buffer, actual 0x%llx", what, address);
        return nullptr;
    }
    if (UINT64 end = address - buffer->address + size; end > buffer->desc.Width)
        report("VIEW-BOUNDS", buffer->label(), "%s: expected to end by byte %llu, actual %llu", what,
               buffer->desc.Width, end);
    return buffer;
}

void hookResources(void* device) {
    auto& vtable = vtableOf<ID3D12Device10Vtbl>(device);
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
