// Descriptor heaps and what is written into them. A write outside a heap is dropped after its
// report.
#include "formats.h"
#include "removal.h"
#include "timeline.h"

namespace referee {
namespace {

using DeviceSelf = ID3D12Device10;
using Handle = D3D12_CPU_DESCRIPTOR_HANDLE;
using HeapMap = std::map<UINT64, Ref<DescriptorHeap>>;

constexpr auto resource_heap_type = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV;

ID3D12Device10Vtbl real_views;
auto& heaps_by_cpu_start = *new HeapMap;
auto& heaps_by_gpu_start = *new HeapMap;

const char* heap_type_name(D3D12_DESCRIPTOR_HEAP_TYPE type) {
    static constexpr const char* names[] = {"CBV_SRV_UAV", "SAMPLER", "RTV", "DSV"};
    return UINT(type) < ARRAYSIZE(names) ? names[type] : "?";
}

Slot locate(const HeapMap& heaps, UINT64 handle, UINT count, const char* what) {
    if (auto after = heaps.upper_bound(handle); after != heaps.begin()) {
        auto& [start, heap] = *std::prev(after);
        UINT64 index = (handle - start) / heap->stride;
        UINT64 size = heap->desc.NumDescriptors;
        if ((handle - start) % heap->stride == 0 && index <= size) {
            if (index + count <= size) return {heap, UINT(index)};
            report("DESC-RANGE", heap->label(), "%s: expected slots below %llu, actual up to %llu",
                   what, size, index + count - 1);
            return {};
        }
    }
    report("DESC-RANGE", "descriptor handle", "%s: expected a slot of a live heap, actual 0x%llx",
           what, handle);
    return {};
}

void write(const Slot& slot, const View& view, const char* what) {
    Descriptor& descriptor = slot.heap->slots[slot.index];
    if (in_flight(descriptor.last_uses)) {
        std::string action = std::string(what) + " over slot " + std::to_string(slot.index);
        if (descriptor.view.resource) action += " (" + descriptor.view.resource->label() + ")";
        check_idle(*slot.heap, descriptor.last_uses, "LIFE-DESCRIPTOR", action.c_str());
    }
    descriptor = {view, tick(), {}};
}

bool store(Handle handle, D3D12_DESCRIPTOR_HEAP_TYPE type, const View& view, const char* what) {
    Slot slot = cpu_slot(handle.ptr, 1, type, what);
    if (slot.heap) write(slot, view, what);
    return slot.heap != nullptr;
}

// Each returns the subresources that a view covers.
SubresourceRange range_of(const D3D12_SHADER_RESOURCE_VIEW_DESC& d) {
    auto range = [&](UINT mip, UINT mips, UINT layer, UINT layers, UINT plane = 0) {
        return SubresourceRange{mip, mips, layer, layers, is_stencil_view(d.Format) ? 1 : plane, 1};
    };
    auto mips_of = [&](auto& v, UINT layer, UINT layers, UINT plane = 0) {
        return range(v.MostDetailedMip, v.MipLevels, layer, layers, plane);
    };
    switch (d.ViewDimension) {
        case D3D12_SRV_DIMENSION_TEXTURE1D: return mips_of(d.Texture1D, 0, 1);
        case D3D12_SRV_DIMENSION_TEXTURE1DARRAY:
            return mips_of(d.Texture1DArray, d.Texture1DArray.FirstArraySlice,
                           d.Texture1DArray.ArraySize);
        case D3D12_SRV_DIMENSION_TEXTURE2D:
            return mips_of(d.Texture2D, 0, 1, d.Texture2D.PlaneSlice);
        case D3D12_SRV_DIMENSION_TEXTURE2DARRAY:
            return mips_of(d.Texture2DArray, d.Texture2DArray.FirstArraySlice,
                           d.Texture2DArray.ArraySize, d.Texture2DArray.PlaneSlice);
        case D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY:
            return range(0, 1, d.Texture2DMSArray.FirstArraySlice, d.Texture2DMSArray.ArraySize);
        case D3D12_SRV_DIMENSION_TEXTURE3D: return mips_of(d.Texture3D, 0, 1);
        case D3D12_SRV_DIMENSION_TEXTURECUBE: return mips_of(d.TextureCube, 0, 6);
        case D3D12_SRV_DIMENSION_TEXTURECUBEARRAY:
            return mips_of(d.TextureCubeArray, d.TextureCubeArray.First2DArrayFace,
                           d.TextureCubeArray.NumCubes * 6);
        default: return range(0, 1, 0, 1);
    }
}

SubresourceRange one_mip(UINT mip, UINT plane = 0) { return {mip, 1, 0, 1, plane, 1}; }
SubresourceRange one_mip_of_array(auto& v, UINT plane = 0) {
    return {v.MipSlice, 1, v.FirstArraySlice, v.ArraySize, plane, 1};
}
SubresourceRange multisampled_array(auto& v) {
    return {0, 1, v.FirstArraySlice, v.ArraySize, 0, 1};
}

SubresourceRange range_of(const D3D12_UNORDERED_ACCESS_VIEW_DESC& d) {
    switch (d.ViewDimension) {
        case D3D12_UAV_DIMENSION_TEXTURE1D: return one_mip(d.Texture1D.MipSlice);
        case D3D12_UAV_DIMENSION_TEXTURE1DARRAY: return one_mip_of_array(d.Texture1DArray);
        case D3D12_UAV_DIMENSION_TEXTURE2D:
            return one_mip(d.Texture2D.MipSlice, d.Texture2D.PlaneSlice);
        case D3D12_UAV_DIMENSION_TEXTURE2DARRAY:
            return one_mip_of_array(d.Texture2DArray, d.Texture2DArray.PlaneSlice);
        case D3D12_UAV_DIMENSION_TEXTURE3D: return one_mip(d.Texture3D.MipSlice);
        default: return one_mip(0);
    }
}

SubresourceRange range_of(const D3D12_RENDER_TARGET_VIEW_DESC& d) {
    switch (d.ViewDimension) {
        case D3D12_RTV_DIMENSION_TEXTURE1D: return one_mip(d.Texture1D.MipSlice);
        case D3D12_RTV_DIMENSION_TEXTURE1DARRAY: return one_mip_of_array(d.Texture1DArray);
        case D3D12_RTV_DIMENSION_TEXTURE2D:
            return one_mip(d.Texture2D.MipSlice, d.Texture2D.PlaneSlice);
        case D3D12_RTV_DIMENSION_TEXTURE2DARRAY:
            return one_mip_of_array(d.Texture2DArray, d.Texture2DArray.PlaneSlice);
        case D3D12_RTV_DIMENSION_TEXTURE2DMSARRAY: return multisampled_array(d.Texture2DMSArray);
        case D3D12_RTV_DIMENSION_TEXTURE3D: return one_mip(d.Texture3D.MipSlice);
        default: return one_mip(0);
    }
}

SubresourceRange range_of(const D3D12_DEPTH_STENCIL_VIEW_DESC& d) {
    switch (d.ViewDimension) {
        case D3D12_DSV_DIMENSION_TEXTURE1D: return one_mip(d.Texture1D.MipSlice);
        case D3D12_DSV_DIMENSION_TEXTURE1DARRAY: return one_mip_of_array(d.Texture1DArray);
        case D3D12_DSV_DIMENSION_TEXTURE2D: return one_mip(d.Texture2D.MipSlice);
        case D3D12_DSV_DIMENSION_TEXTURE2DARRAY: return one_mip_of_array(d.Texture2DArray);
        case D3D12_DSV_DIMENSION_TEXTURE2DMSARRAY: return multisampled_array(d.Texture2DMSArray);
        default: return one_mip(0);
    }
}

void check_view_flags(const View& view, const char* what) {
    const Resource& resource = *view.resource;
    const char* problem = nullptr;
    if (view.type == ViewType::srv && resource.has(D3D12_RESOURCE_FLAG_DENY_SHADER_RESOURCE))
        problem = "without DENY_SHADER_RESOURCE";
    if (view.type == ViewType::uav && !resource.has(D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS))
        problem = "with ALLOW_UNORDERED_ACCESS";
    if (view.type == ViewType::rtv && !resource.has(D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET))
        problem = "with ALLOW_RENDER_TARGET";
    if (view.type == ViewType::dsv && !resource.has(D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL))
        problem = "with ALLOW_DEPTH_STENCIL";
    if (problem && !resource.swap_chain)
        report("VIEW-FLAGS", resource.label(), "%s: expected a resource %s, actual flags 0x%x",
               what, problem, resource.desc.Flags);
}

void check_texture_view(const View& view, const char* what) {
    const Resource& resource = *view.resource;
    bool wants_depth = view.type == ViewType::dsv;
    if (is_typeless(view.format) || is_depth(view.format) != wants_depth)
        report("VIEW-FORMAT", resource.label(), "%s: expected a typed %s format, actual %s", what,
               wants_depth ? "depth" : "non-depth", format_name(view.format).c_str());
    if (view.type == ViewType::uav && is_srgb(view.format))
        report("UAV-SRGB", resource.label(), "%s: expected a linear format, actual %s", what,
               format_name(view.format).c_str());

    auto check_span = [&](const char* unit, UINT first, UINT count, UINT total) {
        UINT64 end =
            UINT64(first) + (count > INT_MAX ? 1 : count);  // -1 stands for all that remain
        if (end > total)
            report("VIEW-BOUNDS", resource.label(), "%s: expected %s below %u, actual up to %llu",
                   what, unit, total, end - 1);
    };
    check_span("mips", view.range.mip, view.range.mips, resource.mips);
    check_span("array slices", view.range.layer, view.range.layers, resource.layers);
}

template <class Desc>
View make_view(ViewType type, ID3D12Resource* pointer, const Desc* desc, const char* what) {
    View view;
    view.type = type;
    view.resource = find<Resource>(pointer);
    if (!view.resource) return view;
    view.format =
        desc && desc->Format != DXGI_FORMAT_UNKNOWN ? desc->Format : view.resource->desc.Format;
    view.range =
        desc ? range_of(*desc) : SubresourceRange{0, type == ViewType::srv ? ~0u : 1, 0, ~0u, 0, 1};
    check_view_flags(view, what);
    if (!view.resource->is_buffer()) check_texture_view(view, what);
    return view;
}

void check_buffer_view(const View& view, const auto& elements, const char* what) {
    if (!view.resource || !view.resource->is_buffer()) return;
    UINT stride = view.format == DXGI_FORMAT_UNKNOWN ? elements.StructureByteStride
                                                     : block_of(view.format).bytes;
    if (UINT64 end = (elements.FirstElement + elements.NumElements) * stride;
        end > view.resource->desc.Width)
        report("VIEW-BOUNDS", view.resource->label(),
               "%s: expected to end by byte %llu, actual %llu", what, view.resource->desc.Width,
               end);
}

void WINAPI CreateConstantBufferView(DeviceSelf* self, const D3D12_CONSTANT_BUFFER_VIEW_DESC* desc,
                                     Handle handle) {
    const char* what = "CreateConstantBufferView";
    Lock lock;
    View view;
    view.type = ViewType::cbv;
    if (desc && desc->BufferLocation) {
        view.resource =
            buffer_at(*find<Device>(self), desc->BufferLocation, desc->SizeInBytes, what);
        if (!view.resource) return;
        if (desc->BufferLocation % 256 || desc->SizeInBytes % 256 || desc->SizeInBytes > 65536)
            report("ALIGN-CBV", view.resource->label(),
                   "%s: expected offset and size in multiples of 256 and at most 65536 bytes, "
                   "actual offset %llu, size %u",
                   what, desc->BufferLocation - view.resource->address, desc->SizeInBytes);
    }
    if (store(handle, resource_heap_type, view, what))
        real_views.CreateConstantBufferView(self, desc, handle);
}

void WINAPI CreateShaderResourceView(DeviceSelf* self, ID3D12Resource* resource,
                                     const D3D12_SHADER_RESOURCE_VIEW_DESC* desc, Handle handle) {
    const char* what = "CreateShaderResourceView";
    Lock lock;
    View view = make_view(ViewType::srv, resource, desc, what);
    if (desc && desc->ViewDimension == D3D12_SRV_DIMENSION_BUFFER)
        check_buffer_view(view, desc->Buffer, what);
    if (store(handle, resource_heap_type, view, what))
        real_views.CreateShaderResourceView(self, resource, desc, handle);
}

void WINAPI CreateUnorderedAccessView(DeviceSelf* self, ID3D12Resource* resource,
                                      ID3D12Resource* counter,
                                      const D3D12_UNORDERED_ACCESS_VIEW_DESC* desc, Handle handle) {
    const char* what = "CreateUnorderedAccessView";
    Lock lock;
    View view = make_view(ViewType::uav, resource, desc, what);
    view.counter = find<Resource>(counter);
    if (desc && desc->ViewDimension == D3D12_UAV_DIMENSION_BUFFER)
        check_buffer_view(view, desc->Buffer, what);
    if (store(handle, resource_heap_type, view, what))
        real_views.CreateUnorderedAccessView(self, resource, counter, desc, handle);
}

void WINAPI CreateRenderTargetView(DeviceSelf* self, ID3D12Resource* resource,
                                   const D3D12_RENDER_TARGET_VIEW_DESC* desc, Handle handle) {
    const char* what = "CreateRenderTargetView";
    Lock lock;
    if (store(handle, D3D12_DESCRIPTOR_HEAP_TYPE_RTV,
              make_view(ViewType::rtv, resource, desc, what), what))
        real_views.CreateRenderTargetView(self, resource, desc, handle);
}

void WINAPI CreateDepthStencilView(DeviceSelf* self, ID3D12Resource* resource,
                                   const D3D12_DEPTH_STENCIL_VIEW_DESC* desc, Handle handle) {
    const char* what = "CreateDepthStencilView";
    Lock lock;
    View view = make_view(ViewType::dsv, resource, desc, what);
    view.read_only_planes = desc ? desc->Flags : 0;
    if (store(handle, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, view, what))
        real_views.CreateDepthStencilView(self, resource, desc, handle);
}

void WINAPI CreateSampler(DeviceSelf* self, const D3D12_SAMPLER_DESC* desc, Handle handle) {
    Lock lock;
    View view;
    view.type = ViewType::sampler;
    if (store(handle, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, view, "CreateSampler"))
        real_views.CreateSampler(self, desc, handle);
}

// Lists every slot of the ranges; false if one of them leaves its heap.
bool expand(std::vector<Slot>& slots, UINT ranges, const Handle* starts, const UINT* sizes,
            D3D12_DESCRIPTOR_HEAP_TYPE type, const char* what) {
    for (UINT i = 0; i < ranges; ++i) {
        UINT size = sizes ? sizes[i] : 1;
        if (!size) continue;
        Slot first = cpu_slot(starts[i].ptr, size, type, what);
        if (!first.heap) return false;
        for (UINT n = 0; n < size; ++n) slots.push_back({first.heap, first.index + n});
    }
    return true;
}

void WINAPI CopyDescriptors(DeviceSelf* self, UINT dest_ranges, const Handle* dest_starts,
                            const UINT* dest_sizes, UINT source_ranges, const Handle* source_starts,
                            const UINT* source_sizes, D3D12_DESCRIPTOR_HEAP_TYPE type) {
    Lock lock;
    std::vector<Slot> dests;
    std::vector<Slot> sources;
    if (!expand(dests, dest_ranges, dest_starts, dest_sizes, type, "CopyDescriptors destination") ||
        !expand(sources, source_ranges, source_starts, source_sizes, type,
                "CopyDescriptors source"))
        return;
    for (size_t i = 0; i < dests.size() && i < sources.size(); ++i) {
        if (sources[i].heap->shader_visible())
            report("DESC-COPY-SOURCE", sources[i].heap->label(),
                   "CopyDescriptors source: expected a CPU-only heap, actual shader-visible");
        write(dests[i], view_in(sources[i]), "CopyDescriptors");
    }
    real_views.CopyDescriptors(self, dest_ranges, dest_starts, dest_sizes, source_ranges,
                               source_starts, source_sizes, type);
}

void WINAPI CopyDescriptorsSimple(DeviceSelf* self, UINT count, Handle dest, Handle source,
                                  D3D12_DESCRIPTOR_HEAP_TYPE type) {
    CopyDescriptors(self, 1, &dest, &count, 1, &source, &count, type);
}

HRESULT WINAPI CreateDescriptorHeap(DeviceSelf* self, const D3D12_DESCRIPTOR_HEAP_DESC* desc,
                                    REFIID iid, void** out) {
    if (desc->Type == D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER &&
        (desc->Flags & D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE) &&
        desc->NumDescriptors > D3D12_MAX_SHADER_VISIBLE_SAMPLER_HEAP_SIZE)
        report("LIMIT-SAMPLERS", "new descriptor heap",
               "expected at most 2048 shader-visible samplers, actual %u", desc->NumDescriptors);

    return create_object(
        self, out, [&] { return real_views.CreateDescriptorHeap(self, desc, iid, out); },
        [&](void* pointer) {
            auto heap = std::make_shared<DescriptorHeap>();
            auto com = static_cast<ID3D12DescriptorHeap*>(pointer);
            Handle cpu;
            D3D12_GPU_DESCRIPTOR_HANDLE gpu;
            heap->desc = *desc;
            heap->stride = self->lpVtbl->GetDescriptorHandleIncrementSize(self, desc->Type);
            heap->cpu_start = com->lpVtbl->GetCPUDescriptorHandleForHeapStart(com, &cpu)->ptr;
            heaps_by_cpu_start[heap->cpu_start] = heap;
            if (heap->shader_visible()) {
                heap->gpu_start = com->lpVtbl->GetGPUDescriptorHandleForHeapStart(com, &gpu)->ptr;
                heaps_by_gpu_start[heap->gpu_start] = heap;
            }
            track(pointer, heap, self);
        });
}

}  // namespace

bool DescriptorHeap::on_final_release() {
    auto is_this = [&](auto& entry) { return entry.second.get() == this; };
    std::erase_if(heaps_by_cpu_start, is_this);
    std::erase_if(heaps_by_gpu_start, is_this);
    slots.clear();
    return Object::on_final_release();
}

Slot cpu_slot(UINT64 handle, UINT count, D3D12_DESCRIPTOR_HEAP_TYPE type, const char* what) {
    Slot slot = locate(heaps_by_cpu_start, handle, count, what);
    if (!slot.heap || slot.heap->desc.Type == type) return slot;
    report("DESC-RANGE", slot.heap->label(), "%s: expected a heap of type %s, actual %s", what,
           heap_type_name(type), heap_type_name(slot.heap->desc.Type));
    return {};
}

Slot gpu_slot(UINT64 handle, const char* what) {
    return locate(heaps_by_gpu_start, handle, 1, what);
}

View view_in(const Slot& slot) {
    if (!slot.heap) return {};
    auto entry = slot.heap->slots.find(slot.index);
    return entry == slot.heap->slots.end() ? View{} : entry->second.view;
}

void hook_views(void* device) {
    auto& vtable = vtable_of<ID3D12Device10Vtbl>(device);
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
