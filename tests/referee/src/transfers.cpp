// Command list hooks for barriers, clears, copies, resolves and queries. A copy out of bounds is
// dropped after its report.
#include <algorithm>

#include "formats.h"
#include "recording.h"
#include "states.h"

namespace referee {
namespace {

using ListSelf = ID3D12GraphicsCommandList7;
using Handle = D3D12_CPU_DESCRIPTOR_HANDLE;
ID3D12GraphicsCommandList7Vtbl real_transfers;

bool check_subresource(const Resource& resource, UINT index, const char* what) {
    if (index < resource.subresources.size()) return true;
    report("RES-SUBRESOURCE", resource.label(), "%s: expected a subresource below %u, actual %u",
           what, UINT(resource.subresources.size()), index);
    return false;
}

bool record_transition(CommandList& list, const D3D12_RESOURCE_TRANSITION_BARRIER& barrier,
                       UINT split) {
    const char* what = "ResourceBarrier";
    auto resource = find<Resource>(barrier.pResource);
    if (!resource) return true;
    bool all = barrier.Subresource == D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES;
    if (!all && !check_subresource(*resource, barrier.Subresource, what)) return false;
    States before = barrier.StateBefore;
    States after = barrier.StateAfter;
    if (resource->state_is_fixed) {
        report("STATE-FIXED", resource->label(),
               "%s: expected it to stay in %s for life, actual a transition to %s", what,
               state_name(resource->subresources[0].state).c_str(), state_name(after).c_str());
        return true;
    }
    if (before == after)
        report("STATE-SAME", resource->label(),
               "%s: expected two different states, actual %s twice", what,
               state_name(after).c_str());
    bool valid = check_state_is_valid(*resource, before, what) &&
                 check_state_is_valid(*resource, after, what) &&
                 check_state_suits_list(*resource, before | after, list.type, what);
    list.commands.emplace_back(
        Step{.kind = Step::transition,
             .split = UINT8(split),
             .state = before,
             .other = after,
             .resource = resource,
             .range = all ? SubresourceRange{} : resource->single(barrier.Subresource),
             .what = what});
    return valid;
}

void WINAPI ResourceBarrier(ListSelf* self, UINT count, const D3D12_RESOURCE_BARRIER* barriers) {
    counters.barriers += count;
    for (UINT i = 0; i < count; ++i) {
        const D3D12_RESOURCE_BARRIER& barrier = barriers[i];
        auto record = [&](CommandList& list) {
            if (barrier.Type == D3D12_RESOURCE_BARRIER_TYPE_TRANSITION)
                return record_transition(list, barrier.Transition, barrier.Flags);
            if (barrier.Type == D3D12_RESOURCE_BARRIER_TYPE_UAV)
                list.refer(find<Resource>(barrier.UAV.pResource));
            else if (auto resource = find<Resource>(barrier.Aliasing.pResourceAfter);
                     resource && resource->heap)
                list.commands.emplace_back(
                    Step{.kind = Step::alias, .resource = resource, .what = "aliasing barrier"});
            return true;
        };
        if (on_list(self, __func__, record)) real_transfers.ResourceBarrier(self, 1, &barrier);
    }
}

bool check_direct(const CommandList& list, const char* what) {
    if (list.type == D3D12_COMMAND_LIST_TYPE_DIRECT) return true;
    report("LIST-TYPE", list.label(), "%s: expected a direct list, actual %s", what,
           list_type_name(list.type));
    return false;
}

void WINAPI ClearRenderTargetView(ListSelf* self, Handle handle, const FLOAT color[4],
                                  UINT rect_count, const D3D12_RECT* rects) {
    const char* what = __func__;
    auto record = [&](CommandList& list) {
        Slot slot = cpu_slot(handle.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_RTV, what);
        if (!slot.heap || !check_direct(list, what)) return false;
        View view = view_in(slot);
        list.overwrite(view.resource, view.range, state::render_target, what);
        return !view.resource || !view.resource->destroyed;
    };
    if (on_list(self, what, record))
        real_transfers.ClearRenderTargetView(self, handle, color, rect_count, rects);
}

void WINAPI ClearDepthStencilView(ListSelf* self, Handle handle, D3D12_CLEAR_FLAGS flags,
                                  FLOAT depth, UINT8 stencil, UINT rect_count,
                                  const D3D12_RECT* rects) {
    const char* what = __func__;
    auto record = [&](CommandList& list) {
        Slot slot = cpu_slot(handle.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, what);
        if (!slot.heap || !check_direct(list, what)) return false;
        View view = view_in(slot);
        if (flags & D3D12_CLEAR_FLAG_DEPTH)
            list.overwrite(view.resource, view.range.in_plane(0), state::depth_write, what);
        if (flags & D3D12_CLEAR_FLAG_STENCIL)
            list.overwrite(view.resource, view.range.in_plane(1), state::depth_write, what);
        return !view.resource || !view.resource->destroyed;
    };
    if (on_list(self, what, record))
        real_transfers.ClearDepthStencilView(self, handle, flags, depth, stencil, rect_count,
                                             rects);
}

bool record_unordered_clear(ListSelf* self, D3D12_GPU_DESCRIPTOR_HANDLE gpu, Handle cpu) {
    const char* what = "ClearUnorderedAccessView";
    return on_list(self, what, [&](CommandList& list) {
        if (Slot visible = gpu_slot(gpu.ptr, what); visible.heap)
            check_heap_is_set(list, visible, what);
        Slot slot = cpu_slot(cpu.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, what);
        if (!slot.heap) return false;
        if (slot.heap->shader_visible())
            report("DESC-COPY-SOURCE", slot.heap->label(),
                   "%s: expected the CPU handle in a CPU-only heap, actual shader-visible", what);
        View view = view_in(slot);
        list.overwrite(view.resource, view.range, state::unordered, what);
        return true;
    });
}

void WINAPI ClearUnorderedAccessViewUint(ListSelf* self, D3D12_GPU_DESCRIPTOR_HANDLE gpu,
                                         Handle cpu, ID3D12Resource* resource, const UINT values[4],
                                         UINT rect_count, const D3D12_RECT* rects) {
    if (record_unordered_clear(self, gpu, cpu))
        real_transfers.ClearUnorderedAccessViewUint(self, gpu, cpu, resource, values, rect_count,
                                                    rects);
}

void WINAPI ClearUnorderedAccessViewFloat(ListSelf* self, D3D12_GPU_DESCRIPTOR_HANDLE gpu,
                                          Handle cpu, ID3D12Resource* resource,
                                          const float values[4], UINT rect_count,
                                          const D3D12_RECT* rects) {
    if (record_unordered_clear(self, gpu, cpu))
        real_transfers.ClearUnorderedAccessViewFloat(self, gpu, cpu, resource, values, rect_count,
                                                     rects);
}

void WINAPI DiscardResource(ListSelf* self, ID3D12Resource* pointer,
                            const D3D12_DISCARD_REGION* region) {
    const char* what = __func__;
    auto record = [&](CommandList& list) {
        auto resource = find<Resource>(pointer);
        if (!resource) return;
        States required = 0;  // any state will do
        if (resource->has(D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL)) required = state::depth_write;
        if (resource->has(D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET)) required = state::render_target;
        if (list.type == D3D12_COMMAND_LIST_TYPE_COMPUTE) required = state::unordered;
        if (!region) return list.overwrite(resource, {}, required, what);
        for (UINT i = 0; i < region->NumSubresources &&
                         check_subresource(*resource, region->FirstSubresource + i, what);
             ++i)
            list.overwrite(resource, resource->single(region->FirstSubresource + i), required,
                           what);
    };
    if (on_list(self, what, record)) real_transfers.DiscardResource(self, pointer, region);
}

bool check_bytes(const Resource& buffer, UINT64 offset, UINT64 size, const char* what) {
    if (offset <= buffer.desc.Width && size <= buffer.desc.Width - offset) return true;
    report("COPY-BOUNDS", buffer.label(), "%s: expected to end by byte %llu, actual %llu", what,
           buffer.desc.Width, offset + size);
    return false;
}

void WINAPI CopyBufferRegion(ListSelf* self, ID3D12Resource* dest_pointer, UINT64 dest_offset,
                             ID3D12Resource* source_pointer, UINT64 source_offset, UINT64 size) {
    auto record = [&](CommandList& list) {
        auto dest = find<Resource>(dest_pointer);
        auto source = find<Resource>(source_pointer);
        if (!dest || !source) return true;
        list.use(source, {}, state::copy_source, "CopyBufferRegion source");
        list.overwrite(dest, {}, state::copy_dest, "CopyBufferRegion destination");
        return check_bytes(*source, source_offset, size, "CopyBufferRegion source") &&
               check_bytes(*dest, dest_offset, size, "CopyBufferRegion destination");
    };
    if (on_list(self, __func__, record))
        real_transfers.CopyBufferRegion(self, dest_pointer, dest_offset, source_pointer,
                                        source_offset, size);
}

// Sizes in blocks, so that compressed and uncompressed formats compare.
using Extent = std::array<UINT64, 3>;

Extent in_blocks(UINT64 x, UINT64 y, UINT64 z, UINT edge) {
    return {(x + edge - 1) / edge, (y + edge - 1) / edge, z};
}

Extent mip_extent(const Resource& texture, UINT mip) {
    auto shrink = [&](UINT64 size) { return std::max<UINT64>(size >> mip, 1); };
    const D3D12_RESOURCE_DESC& desc = texture.desc;
    UINT64 depth =
        desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D ? shrink(desc.DepthOrArraySize) : 1;
    return in_blocks(shrink(desc.Width), shrink(desc.Height), depth, block_of(desc.Format).edge);
}

// One end of a CopyTextureRegion.
struct CopyEnd {
    Ref<Resource> resource;
    const char* what;
    SubresourceRange range{};
    Extent extent{};
    UINT edge = 1;

    bool resolve(const D3D12_TEXTURE_COPY_LOCATION& location) {
        if (location.Type == D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT)
            return resolve_footprint(location.PlacedFootprint);
        if (!check_subresource(*resource, location.SubresourceIndex, what)) return false;
        range = resource->single(location.SubresourceIndex);
        extent = mip_extent(*resource, range.mip);
        edge = block_of(resource->desc.Format).edge;
        return true;
    }

    bool resolve_footprint(const D3D12_PLACED_SUBRESOURCE_FOOTPRINT& placed) {
        const D3D12_SUBRESOURCE_FOOTPRINT& footprint = placed.Footprint;
        FormatBlock block = block_of(footprint.Format);
        edge = block.edge;
        extent = in_blocks(footprint.Width, footprint.Height, footprint.Depth, edge);
        UINT64 row_bytes = extent[0] * block.bytes;
        UINT64 rows = extent[1] * extent[2];
        if (footprint.RowPitch % D3D12_TEXTURE_DATA_PITCH_ALIGNMENT ||
            footprint.RowPitch < row_bytes)
            report(
                "ALIGN-PITCH", resource->label(),
                "%s: expected a row pitch that is a multiple of 256 and at least %llu, actual %u",
                what, row_bytes, footprint.RowPitch);
        if (placed.Offset % D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT)
            report("ALIGN-PLACEMENT", resource->label(),
                   "%s: expected an offset that is a multiple of 512, actual %llu", what,
                   placed.Offset);
        check_whole_blocks(footprint.Width, footprint.Height, "footprint size");
        return rows == 0 || check_bytes(*resource, placed.Offset,
                                        (rows - 1) * footprint.RowPitch + row_bytes, what);
    }

    void check_whole_blocks(UINT x, UINT y, const char* part) const {
        if (x % edge || y % edge)
            report("RES-BLOCK-SIZE", resource->label(),
                   "%s: expected a %s in multiples of 4, actual %u, %u", what, part, x, y);
    }

    bool check_reaches(const Extent& end) const {
        if (end[0] <= extent[0] && end[1] <= extent[1] && end[2] <= extent[2]) return true;
        report("COPY-BOUNDS", resource->label(),
               "%s: expected a region within %llux%llux%llu, actual up to %llux%llux%llu", what,
               extent[0] * edge, extent[1] * edge, extent[2], end[0] * edge, end[1] * edge, end[2]);
        return false;
    }
};

void WINAPI CopyTextureRegion(ListSelf* self, const D3D12_TEXTURE_COPY_LOCATION* to, UINT x, UINT y,
                              UINT z, const D3D12_TEXTURE_COPY_LOCATION* from,
                              const D3D12_BOX* box) {
    auto record = [&](CommandList& list) {
        CopyEnd source{find<Resource>(from->pResource), "CopyTextureRegion source"};
        CopyEnd dest{find<Resource>(to->pResource), "CopyTextureRegion destination"};
        if (!source.resource || !dest.resource) return true;
        if (!source.resolve(*from) || !dest.resolve(*to)) return false;
        if (box && (box->right <= box->left || box->bottom <= box->top || box->back <= box->front))
            return true;  // does nothing
        list.use(source.resource, source.range, state::copy_source, source.what);
        list.overwrite(dest.resource, dest.range, state::copy_dest, dest.what);

        if (box) source.check_whole_blocks(box->left, box->top, "box origin");
        dest.check_whole_blocks(x, y, "position");
        Extent first =
            box ? Extent{box->left / source.edge, box->top / source.edge, box->front} : Extent{};
        Extent end =
            box ? in_blocks(box->right, box->bottom, box->back, source.edge) : source.extent;
        return source.check_reaches(end) &&
               dest.check_reaches({x / dest.edge + end[0] - first[0],
                                   y / dest.edge + end[1] - first[1], z + end[2] - first[2]});
    };
    if (on_list(self, __func__, record))
        real_transfers.CopyTextureRegion(self, to, x, y, z, from, box);
}

std::string shape_of(const Resource& resource) {
    if (resource.is_buffer()) return std::to_string(resource.desc.Width) + " bytes";
    Extent top = mip_extent(resource, 0);
    return std::to_string(top[0]) + "x" + std::to_string(top[1]) + "x" +
           std::to_string(top[2] * resource.layers) + " blocks, " + std::to_string(resource.mips) +
           " mips, " + std::to_string(resource.desc.SampleDesc.Count) + " samples";
}

void WINAPI CopyResource(ListSelf* self, ID3D12Resource* dest_pointer,
                         ID3D12Resource* source_pointer) {
    auto record = [&](CommandList& list) {
        auto dest = find<Resource>(dest_pointer);
        auto source = find<Resource>(source_pointer);
        if (!dest || !source) return true;
        list.use(source, {}, state::copy_source, "CopyResource source");
        list.overwrite(dest, {}, state::copy_dest, "CopyResource destination");
        std::string expected = shape_of(*source);
        std::string actual = shape_of(*dest);
        if (expected != actual)
            report("COPY-BOUNDS", dest->label(),
                   "CopyResource destination: expected %s like the source, actual %s",
                   expected.c_str(), actual.c_str());
        return expected == actual;
    };
    if (on_list(self, __func__, record))
        real_transfers.CopyResource(self, dest_pointer, source_pointer);
}

bool record_resolve(ListSelf* self, ID3D12Resource* dest_pointer, UINT dest_index,
                    ID3D12Resource* source_pointer, UINT source_index) {
    const char* what = "ResolveSubresource";
    return on_list(self, what, [&](CommandList& list) {
        auto dest = find<Resource>(dest_pointer);
        auto source = find<Resource>(source_pointer);
        if (!dest || !source) return true;
        if (!check_direct(list, what) || !check_subresource(*dest, dest_index, what) ||
            !check_subresource(*source, source_index, what))
            return false;
        list.use(source, source->single(source_index), state::resolve_source, "resolve source");
        if (dest != source)
            list.use(dest, dest->single(dest_index), state::resolve_dest, "resolve destination");
        return true;
    });
}

void WINAPI ResolveSubresource(ListSelf* self, ID3D12Resource* dest, UINT dest_index,
                               ID3D12Resource* source, UINT source_index, DXGI_FORMAT format) {
    if (record_resolve(self, dest, dest_index, source, source_index))
        real_transfers.ResolveSubresource(self, dest, dest_index, source, source_index, format);
}

void WINAPI ResolveSubresourceRegion(ListSelf* self, ID3D12Resource* dest, UINT dest_index, UINT x,
                                     UINT y, ID3D12Resource* source, UINT source_index,
                                     D3D12_RECT* rect, DXGI_FORMAT format,
                                     D3D12_RESOLVE_MODE mode) {
    if (record_resolve(self, dest, dest_index, source, source_index))
        real_transfers.ResolveSubresourceRegion(self, dest, dest_index, x, y, source, source_index,
                                                rect, format, mode);
}

void WINAPI EndQuery(ListSelf* self, ID3D12QueryHeap* heap, D3D12_QUERY_TYPE type, UINT index) {
    if (on_list(self, __func__, [&](CommandList& list) { list.refer(find<Object>(heap)); }))
        real_transfers.EndQuery(self, heap, type, index);
}

void WINAPI ResolveQueryData(ListSelf* self, ID3D12QueryHeap* heap, D3D12_QUERY_TYPE type,
                             UINT first, UINT count, ID3D12Resource* dest, UINT64 offset) {
    auto record = [&](CommandList& list) {
        list.refer(find<Object>(heap));
        list.use(find<Resource>(dest), {}, state::copy_dest, "ResolveQueryData destination");
    };
    if (on_list(self, __func__, record))
        real_transfers.ResolveQueryData(self, heap, type, first, count, dest, offset);
}

void WINAPI SetPredication(ListSelf* self, ID3D12Resource* buffer, UINT64 offset,
                           D3D12_PREDICATION_OP operation) {
    if (on_list(self, __func__, [&](CommandList& list) {
            list.use(find<Resource>(buffer), {}, state::indirect, "SetPredication");
        }))
        real_transfers.SetPredication(self, buffer, offset, operation);
}

}  // namespace

void hook_transfers(void* list) {
    auto& vtable = vtable_of<ID3D12GraphicsCommandList7Vtbl>(list);
#define HOOK(method) REFEREE_HOOK(vtable, real_transfers, method)
    HOOK(ResourceBarrier), HOOK(DiscardResource);
    HOOK(ClearRenderTargetView), HOOK(ClearDepthStencilView), HOOK(ClearUnorderedAccessViewUint),
        HOOK(ClearUnorderedAccessViewFloat);
    HOOK(CopyBufferRegion), HOOK(CopyTextureRegion), HOOK(CopyResource), HOOK(ResolveSubresource);
    HOOK(EndQuery), HOOK(ResolveQueryData), HOOK(SetPredication);
    if (supports(list, IID_ID3D12GraphicsCommandList1)) HOOK(ResolveSubresourceRegion);
#undef HOOK
}

}  // namespace referee
