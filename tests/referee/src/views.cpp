// Descriptor heaps and what is written into them. A write outside a heap is dropped after its report.
#include "formats.h"
#include "removal.h"
#include "timeline.h"

namespace referee {
namespace {

using DeviceSelf = ID3D12Device10;
using Handle = D3D12_CPU_DESCRIPTOR_HANDLE;
using HeapMap = std::map<UINT64, Ref<DescriptorHeap>>;

constexpr auto kResourceHeap = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV;

ID3D12Device10Vtbl real_views;
auto& heapsByCpuStart = *new HeapMap;
auto& heapsByGpuStart = *new HeapMap;

const char* heapTypeName(D3D12_DESCRIPTOR_HEAP_TYPE type) {
    static constexpr const char* names[] = {"CBV_SRV_UAV", "SAMPLER", "RTV", "DSV"};
    return UINT(type) < ARRAYSIZE(names) ? names[type] : "?";
}

Slot locate(const HeapMap& heaps, UINT64 handle, UINT count, const char* what) {
    if (auto after = heaps.upper_bound(handle); after != heaps.begin()) {
        auto& [start, heap] = *std::prev(after);
        UINT64 index = (handle - start) / heap->stride, size = heap->desc.NumDescriptors;
        if ((handle - start) % heap->stride == 0 && index <= size) {
            if (index + count <= size) return {heap, UINT(index)};
            report("DESC-RANGE", heap->label(), "%s: expected slots below %llu, actual up to %llu", what, size,
                   index + count - 1);
            return {};
        }
    }
    report("DESC-RANGE", "descriptor handle", "%s: expected a slot of a live heap, actual 0x%llx", what, handle);
    return {};
}

void write(const Slot& slot, const View& view, const char* what) {
    Descriptor& descriptor = slot.heap->slots[slot.index];
    if (inFlight(descriptor.lastUses)) {
        std::string action = std::string(what) + " over slot " + std::to_string(slot.index);
        if (descriptor.view.resource) action += " (" + descriptor.view.resource->label() + ")";
        checkIdle(*slot.heap, descriptor.lastUses, "LIFE-DESCRIPTOR", action.c_str());
    }
    descriptor = {view, tick(), {}};
}

bool store(Handle handle, D3D12_DESCRIPTOR_HEAP_TYPE type, const View& view, const char* what) {
    Slot slot = cpuSlot(handle.ptr, 1, type, what);
    if (slot.heap) write(slot, view, what);
    return slot.heap != nullptr;
}

// Each returns the subresources that a view covers.
SubresourceRange rangeOf(const D3D12_SHADER_RESOURCE_VIEW_DESC& d) {
    auto range = [&](UINT mip, UINT mips, UINT layer, UINT layers, UINT plane = 0) {
        return SubresourceRange{mip, mips, layer, layers, isStencilView(d.Format) ? 1 : plane, 1};
    };
    auto mipsOf = [&](auto& v, UINT layer, UINT layers, UINT plane = 0) {
        return range(v.MostDetailedMip, v.MipLevels, layer, layers, plane);
    };
    switch (d.ViewDimension) {
        case D3D12_SRV_DIMENSION_TEXTURE1D: return mipsOf(d.Texture1D, 0, 1);
        case D3D12_SRV_DIMENSION_TEXTURE1DARRAY:
            return mipsOf(d.Texture1DArray, d.Texture1DArray.FirstArraySlice, d.Texture1DArray.ArraySize);
        case D3D12_SRV_DIMENSION_TEXTURE2D: return mipsOf(d.Texture2D, 0, 1, d.Texture2D.PlaneSlice);
        case D3D12_SRV_DIMENSION_TEXTURE2DARRAY:
            return mipsOf(d.Texture2DArray, d.Texture2DArray.FirstArraySlice, d.Texture2DArray.ArraySize,
                          d.Texture2DArray.PlaneSlice);
        case D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY:
            return range(0, 1, d.Texture2DMSArray.FirstArraySlice, d.Texture2DMSArray.ArraySize);
        case D3D12_SRV_DIMENSION_TEXTURE3D: return mipsOf(d.Texture3D, 0, 1);
        case D3D12_SRV_DIMENSION_TEXTURECUBE: return mipsOf(d.TextureCube, 0, 6);
        case D3D12_SRV_DIMENSION_TEXTURECUBEARRAY:
            return mipsOf(d.TextureCubeArray, d.TextureCubeArray.First2DArrayFace, d.TextureCubeArray.NumCubes * 6);
        default: return range(0, 1, 0, 1);
    }
}

SubresourceRange oneMip(UINT mip, UINT plane = 0) { return {mip, 1, 0, 1, plane, 1}; }
SubresourceRange oneMipOfArray(auto& v, UINT plane = 0) {
    return {v.MipSlice, 1, v.FirstArraySlice, v.ArraySize, plane, 1};
}
SubresourceRange multisampledArray(auto& v) { return {0, 1, v.FirstArraySlice, v.ArraySize, 0, 1}; }

SubresourceRange rangeOf(const D3D12_UNORDERED_ACCESS_VIEW_DESC& d) {
    switch (d.ViewDimension) {
        case D3D12_UAV_DIMENSION_TEXTURE1D: return oneMip(d.Texture1D.MipSlice);
        case D3D12_UAV_DIMENSION_TEXTURE1DARRAY: return oneMipOfArray(d.Texture1DArray);
        case D3D12_UAV_DIMENSION_TEXTURE2D: return oneMip(d.Texture2D.MipSlice, d.Texture2D.PlaneSlice);
        case D3D12_UAV_DIMENSION_TEXTURE2DARRAY: return oneMipOfArray(d.Texture2DArray, d.Texture2DArray.PlaneSlice);
        case D3D12_UAV_DIMENSION_TEXTURE3D: return oneMip(d.Texture3D.MipSlice);
        default: return oneMip(0);
    }
}

SubresourceRange rangeOf(const D3D12_RENDER_TARGET_VIEW_DESC& d) {
    switch (d.ViewDimension) {
        case D3D12_RTV_DIMENSION_TEXTURE1D: return oneMip(d.Texture1D.MipSlice);
        case D3D12_RTV_DIMENSION_TEXTURE1DARRAY: return oneMipOfArray(d.Texture1DArray);
        case D3D12_RTV_DIMENSION_TEXTURE2D: return oneMip(d.Texture2D.MipSlice, d.Texture2D.PlaneSlice);
        case D3D12_RTV_DIMENSION_TEXTURE2DARRAY: return oneMipOfArray(d.Texture2DArray, d.Texture2DArray.PlaneSlice);
        case D3D12_RTV_DIMENSION_TEXTURE2DMSARRAY: return multisampledArray(d.Texture2DMSArray);
        case D3D12_RTV_DIMENSION_TEXTURE3D: return oneMip(d.Texture3D.MipSlice);
        default: return oneMip(0);
    }
}

SubresourceRange rangeOf(const D3D12_DEPTH_STENCIL_VIEW_DESC& d) {
    switch (d.ViewDimension) {
        case D3D12_DSV_DIMENSION_TEXTURE1D: return oneMip(d.Texture1D.MipSlice);
        case D3D12_DSV_DIMENSION_TEXTURE1DARRAY: return oneMipOfArray(d.Texture1DArray);
        case D3D12_DSV_DIMENSION_TEXTURE2D: return oneMip(d.Texture2D.MipSlice);
        case D3D12_DSV_DIMENSION_TEXTURE2DARRAY: return oneMipOfArray(d.Texture2DArray);
        case D3D12_DSV_DIMENSION_TEXTURE2DMSARRAY: return multisampledArray(d.Texture2DMSArray);
        default: return oneMip(0);
    }
}

void checkViewFlags(const View& view, const char* what) {
    const Resource& resource = *view.resource;
    const char* problem = nullptr;
    if (view.type == ViewType::Srv && resource.has(D3D12_RESOURCE_FLAG_DENY_SHADER_RESOURCE))
        problem = "without DENY_SHADER_RESOURCE";
    if (view.type == ViewType::Uav && !resource.has(D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS))
        problem = "with ALLOW_UNORDERED_ACCESS";
    if (view.type == ViewType::Rtv && !resource.has(D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET))
        problem = "with ALLOW_RENDER_TARGET";
    if (view.type == ViewType::Dsv && !resource.has(D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL))
        problem = "with ALLOW_DEPTH_STENCIL";
    if (problem && !resource.swapChain)
        report("VIEW-FLAGS", resource.label(), "%s: expected a resource %s, actual flags 0x%x", what, problem,
               resource.desc.Flags);
}

void checkTextureView(const View& view, const char* what) {
    const Resource& resource = *view.resource;
    bool wantsDepth = view.type == ViewType::Dsv;
    if (isTypeless(view.format) || isDepth(view.format) != wantsDepth)
        report("VIEW-FORMAT", resource.label(), "%s: expected a typed %s format, actual %s", what,
               wantsDepth ? "depth" : "non-depth", formatName(view.format).c_str());
    if (view.type == ViewType::Uav && isSrgb(view.format))
        report("UAV-SRGB", resource.label(), "%s: expected a linear format, actual %s", what,
               formatName(view.format).c_str());

    auto checkSpan = [&](const char* unit, UINT first, UINT count, UINT total) {
        UINT64 end = UINT64(first) + (count > INT_MAX ? 1 : count);  // -1 stands for all that remain
        if (end > total)
            report("VIEW-BOUNDS", resource.label(), "%s: expected %s below %u, actual up to %llu", what, unit, total,
                   end - 1);
    };
    checkSpan("mips", view.range.mip, view.range.mips, resource.mips);
    checkSpan("array slices", view.range.layer, view.range.layers, resource.layers);
}

template <class Desc>
View makeView(ViewType type, ID3D12Resource* pointer, const Desc* desc, const char* what) {
    View view;
    view.type = type;
    view.resource = find<Resource>(pointer);
    if (!view.resource) return view;
    view.format = desc && desc->Format != DXGI_FORMAT_UNKNOWN ? desc->Format : view.resource->desc.Format;
    view.range = desc ? rangeOf(*desc) : SubresourceRange{0, type == ViewType::Srv ? ~0u : 1, 0, ~0u, 0, 1};
    checkViewFlags(view, what);
    if (!view.resource->isBuffer()) checkTextureView(view, what);
    return view;
}

void checkBufferView(const View& view, const auto& elements, const char* what) {
    if (!view.resource || !view.resource->isBuffer()) return;
    UINT stride = view.format == DXGI_FORMAT_UNKNOWN ? elements.StructureByteStride : blockOf(view.format).bytes;
    if (UINT64 end = (elements.FirstElement + elements.NumElements) * stride; end > view.resource->desc.Width)
        report("VIEW-BOUNDS", view.resource->label(), "%s: expected to end by byte %llu, actual %llu", what,
               view.resource->desc.Width, end);
}

void WINAPI CreateConstantBufferView(DeviceSelf* self, const D3D12_CONSTANT_BUFFER_VIEW_DESC* desc, Handle handle) {
    const char* what = "CreateConstantBufferView";
    Lock lock;
    View view;
    view.type = ViewType::Cbv;
    if (desc && desc->BufferLocation) {
        view.resource = bufferAt(desc->BufferLocation, desc->SizeInBytes, what);
        if (!view.resource) return;
        if (desc->BufferLocation % 256 || desc->SizeInBytes % 256 || desc->SizeInBytes > 65536)
            report(
                "ALIGN-CBV", view.resource->label(),
                "%s: expected offset and size in multiples of 256 and at most 65536 bytes, actual offset %llu, size %u",
                what, desc->BufferLocation - view.resource->address, desc->SizeInBytes);
    }
    if (store(handle, kResourceHeap, view, what)) real_views.CreateConstantBufferView(self, desc, handle);
}

void WINAPI CreateShaderResourceView(DeviceSelf* self, ID3D12Resource* resource, const D3D12_SHADER_RESOURCE_VIEW_DESC* desc,
                                     Handle handle) {
    const char* what = "CreateShaderResourceView";
    Lock lock;
    View view = makeView(ViewType::Srv, resource, desc, what);
    if (desc && desc->ViewDimension == D3D12_SRV_DIMENSION_BUFFER) checkBufferView(view, desc->Buffer, what);
    if (store(handle, kResourceHeap, view, what)) real_views.CreateShaderResourceView(self, resource, desc, handle);
}

void WINAPI CreateUnorderedAccessView(DeviceSelf* self, ID3D12Resource* resource, ID3D12Resource* counter,
                                      const D3D12_UNORDERED_ACCESS_VIEW_DESC* desc, Handle handle) {
    const char* what = "CreateUnorderedAccessView";
    Lock lock;
    View view = makeView(ViewType::Uav, resource, desc, what);
    view.counter = find<Resource>(counter);
    if (desc && desc->ViewDimension == D3D12_UAV_DIMENSION_BUFFER) checkBufferView(view, desc->Buffer, what);
    if (store(handle, kResourceHeap, view, what)) real_views.CreateUnorderedAccessView(self, resource, counter, desc, handle);
}

void WINAPI CreateRenderTargetView(DeviceSelf* self, ID3D12Resource* resource, const D3D12_RENDER_TARGET_VIEW_DESC* desc,
                                   Handle handle) {
    const char* what = "CreateRenderTargetView";
    Lock lock;
    if (store(handle, D3D12_DESCRIPTOR_HEAP_TYPE_RTV, makeView(ViewType::Rtv, resource, desc, what), what))
        real_views.CreateRenderTargetView(self, resource, desc, handle);
}

void WINAPI CreateDepthStencilView(DeviceSelf* self, ID3D12Resource* resource, const D3D12_DEPTH_STENCIL_VIEW_DESC* desc,
                                   Handle handle) {
    const char* what = "CreateDepthStencilView";
    Lock lock;
    View view = makeView(ViewType::Dsv, resource, desc, what);
    view.readOnlyPlanes = desc ? desc->Flags : 0;
    if (store(handle, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, view, what))
        real_views.CreateDepthStencilView(self, resource, desc, handle);
}

void WINAPI CreateSampler(DeviceSelf* self, const D3D12_SAMPLER_DESC* desc, Handle handle) {
    Lock lock;
    View view;
    view.type = ViewType::Sampler;
    if (store(handle, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, view, "CreateSampler"))
        real_views.CreateSampler(self, desc, handle);
}

// Lists every slot of the ranges; false if one of them leaves its heap.
bool expand(std::vector<Slot>& slots, UINT ranges, const Handle* starts, const UINT* sizes,
            D3D12_DESCRIPTOR_HEAP_TYPE type, const char* what) {
    for (UINT i = 0; i < ranges; ++i) {
        UINT size = sizes ? sizes[i] : 1;
        if (!size) continue;
        Slot first = cpuSlot(starts[i].ptr, size, type, what);
        if (!first.heap) return false;
        for (UINT n = 0; n < size; ++n) slots.push_back({first.heap, first.index + n});
    }
    return true;
}

void WINAPI CopyDescriptors(DeviceSelf* self, UINT destRanges, const Handle* destStarts, const UINT* destSizes,
                            UINT sourceRanges, const Handle* sourceStarts, const UINT* sourceSizes,
                            D3D12_DESCRIPTOR_HEAP_TYPE type) {
    Lock lock;
    std::vector<Slot> dests, sources;
    if (!expand(dests, destRanges, destStarts, destSizes, type, "CopyDescriptors destination") ||
        !expand(sources, sourceRanges, sourceStarts, sourceSizes, type, "CopyDescriptors source"))
        return;
    for (size_t i = 0; i < dests.size() && i < sources.size(); ++i) {
        if (sources[i].heap->shaderVisible())
            report("DESC-COPY-SOURCE", sources[i].heap->label(),
                   "CopyDescriptors source: expected a CPU-only heap, actual shader-visible");
        write(dests[i], viewIn(sources[i]), "CopyDescriptors");
    }
    real_views.CopyDescriptors(self, destRanges, destStarts, destSizes, sourceRanges, sourceStarts, sourceSizes, type);
}

void WINAPI CopyDescriptorsSimple(DeviceSelf* self, UINT count, Handle dest, Handle source, D3D12_DESCRIPTOR_HEAP_TYPE type) {
    CopyDescriptors(self, 1, &dest, &count, 1, &source, &count, type);
}

HRESULT WINAPI CreateDescriptorHeap(DeviceSelf* self, const D3D12_DESCRIPTOR_HEAP_DESC* desc, REFIID iid, void** out) {
    if (desc->Type == D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER && (desc->Flags & D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE) &&
        desc->NumDescriptors > D3D12_MAX_SHADER_VISIBLE_SAMPLER_HEAP_SIZE)
        report("LIMIT-SAMPLERS", "new descriptor heap", "expected at most 2048 shader-visible samplers, actual %u",
               desc->NumDescriptors);

    return createObject(
        self, out, [&] { return real_views.CreateDescriptorHeap(self, desc, iid, out); },
        [&](void* pointer) {
            auto heap = std::make_shared<DescriptorHeap>();
            auto com = static_cast<ID3D12DescriptorHeap*>(pointer);
            Handle cpu;
            D3D12_GPU_DESCRIPTOR_HANDLE gpu;
            heap->desc = *desc;
            heap->stride = self->lpVtbl->GetDescriptorHandleIncrementSize(self, desc->Type);
            heap->cpuStart = com->lpVtbl->GetCPUDescriptorHandleForHeapStart(com, &cpu)->ptr;
            heapsByCpuStart[heap->cpuStart] = heap;
            if (heap->shaderVisible()) {
                heap->gpuStart = com->lpVtbl->GetGPUDescriptorHandleForHeapStart(com, &gpu)->ptr;
                heapsByGpuStart[heap->gpuStart] = heap;
            }
            track(pointer, heap, self);
        });
}

}  // namespace

bool DescriptorHeap::onFinalRelease() {
    auto isThis = [&](auto& entry) { return entry.second.get() == this; };
    std::erase_if(heapsByCpuStart, isThis);
    std::erase_if(heapsByGpuStart, isThis);
    slots.clear();
    return Object::onFinalRelease();
}

Slot cpuSlot(UINT64 handle, UINT count, D3D12_DESCRIPTOR_HEAP_TYPE type, const char* what) {
    Slot slot = locate(heapsByCpuStart, handle, count, what);
    if (!slot.heap || slot.heap->desc.Type == type) return slot;
    report("DESC-RANGE", slot.heap->label(), "%s: expected a heap of type %s, actual %s", what, heapTypeName(type),
           heapTypeName(slot.heap->desc.Type));
    return {};
}

Slot gpuSlot(UINT64 handle, const char* what) { return locate(heapsByGpuStart, handle, 1, what); }

View viewIn(const Slot& slot) {
    if (!slot.heap) return {};
    auto entry = slot.heap->slots.find(slot.index);
    return entry == slot.heap->slots.end() ? View{} : entry->second.view;
}

void hookViews(void* device) {
    auto& vtable = vtableOf<ID3D12Device10Vtbl>(device);
    REFEREE_HOOK(vtable, real_views, CreateDescriptorHeap);
    REFEREE_HOOK(vtable, real_views, CreateConstantBufferView);
    REFEREE_HOOK(vtable, real_views, CreateShaderResourceView);
    REFEREE_HOOK(vtable, real_views, CreateUnorderedAccessView);
    REFEREE_HOOK(vtable, real_views, CreateRenderTargetView);
    REFEREE_HOOK(vtable, real_views, CreateDepthStencilView);
    REFEREE_HOOK(vtable, real_views, CreateSampler);
    REFEREE_HOOK(vtable, real_views, CopyDescriptors);
    REFEREE_HOOK(vtable, real_views, CopyDescriptorsSimple);
}

}  // namespace referee
