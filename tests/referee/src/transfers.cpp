// Command list hooks for barriers, clears, copies, resolves and queries. A copy out of bounds is dropped after its
// report.
#include <algorithm>

#include "formats.h"
#include "recording.h"
#include "states.h"

namespace referee {
namespace {

using ListSelf = ID3D12GraphicsCommandList7;
using Handle = D3D12_CPU_DESCRIPTOR_HANDLE;
ID3D12GraphicsCommandList7Vtbl real_transfers;

bool checkSubresource(const Resource& resource, UINT index, const char* what) {
    if (index < resource.subresources.size()) return true;
    report("RES-SUBRESOURCE", resource.label(), "%s: expected a subresource below %zu, actual %u", what,
           resource.subresources.size(), index);
    return false;
}

bool recordTransition(CommandList& list, const D3D12_RESOURCE_TRANSITION_BARRIER& barrier, UINT split) {
    const char* what = "ResourceBarrier";
    auto resource = find<Resource>(barrier.pResource);
    if (!resource) return true;
    bool all = barrier.Subresource == D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES;
    if (!all && !checkSubresource(*resource, barrier.Subresource, what)) return false;
    States before = barrier.StateBefore, after = barrier.StateAfter;
    if (resource->stateIsFixed) {
        report("STATE-FIXED", resource->label(), "%s: expected it to stay in %s for life, actual a transition to %s",
               what, stateName(resource->subresources[0].state).c_str(), stateName(after).c_str());
        return true;
    }
    if (before == after)
        report("STATE-SAME", resource->label(), "%s: expected two different states, actual %s twice", what,
               stateName(after).c_str());
    bool valid = checkStateIsValid(*resource, before, what) && checkStateIsValid(*resource, after, what) &&
                 checkStateSuitsList(*resource, before | after, list.type, what);
    list.commands.push_back(Step{.kind = Step::Transition,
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
                return recordTransition(list, barrier.Transition, barrier.Flags);
            if (barrier.Type == D3D12_RESOURCE_BARRIER_TYPE_UAV)
                list.refer(find<Resource>(barrier.UAV.pResource));
            else if (auto resource = find<Resource>(barrier.Aliasing.pResourceAfter); resource && resource->heap)
                list.commands.push_back(Step{.kind = Step::Alias, .resource = resource, .what = "aliasing barrier"});
            return true;
        };
        if (onList(self, __func__, record)) real_transfers.ResourceBarrier(self, 1, &barrier);
    }
}

bool checkDirect(const CommandList& list, const char* what) {
    if (list.type == D3D12_COMMAND_LIST_TYPE_DIRECT) return true;
    report("LIST-TYPE", list.label(), "%s: expected a direct list, actual %s", what, listTypeName(list.type));
    return false;
}

void WINAPI ClearRenderTargetView(ListSelf* self, Handle handle, const FLOAT color[4], UINT rectCount,
                                  const D3D12_RECT* rects) {
    const char* what = __func__;
    auto record = [&](CommandList& list) {
        Slot slot = cpuSlot(handle.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_RTV, what);
        if (!slot.heap || !checkDirect(list, what)) return false;
        View view = viewIn(slot);
        list.overwrite(view.resource, view.range, state::RenderTarget, what);
        return !view.resource || !view.resource->destroyed;
    };
    if (onList(self, what, record)) real_transfers.ClearRenderTargetView(self, handle, color, rectCount, rects);
}

void WINAPI ClearDepthStencilView(ListSelf* self, Handle handle, D3D12_CLEAR_FLAGS flags, FLOAT depth, UINT8 stencil,
                                  UINT rectCount, const D3D12_RECT* rects) {
    const char* what = __func__;
    auto record = [&](CommandList& list) {
        Slot slot = cpuSlot(handle.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, what);
        if (!slot.heap || !checkDirect(list, what)) return false;
        View view = viewIn(slot);
        if (flags & D3D12_CLEAR_FLAG_DEPTH)
            list.overwrite(view.resource, view.range.inPlane(0), state::DepthWrite, what);
        if (flags & D3D12_CLEAR_FLAG_STENCIL)
            list.overwrite(view.resource, view.range.inPlane(1), state::DepthWrite, what);
        return !view.resource || !view.resource->destroyed;
    };
    if (onList(self, what, record)) real_transfers.ClearDepthStencilView(self, handle, flags, depth, stencil, rectCount, rects);
}

bool recordUnorderedClear(ListSelf* self, D3D12_GPU_DESCRIPTOR_HANDLE gpu, Handle cpu) {
    const char* what = "ClearUnorderedAccessView";
    return onList(self, what, [&](CommandList& list) {
        if (Slot visible = gpuSlot(gpu.ptr, what); visible.heap) checkHeapIsSet(list, visible, what);
        Slot slot = cpuSlot(cpu.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, what);
        if (!slot.heap) return false;
        if (slot.heap->shaderVisible())
            report("DESC-COPY-SOURCE", slot.heap->label(),
                   "%s: expected the CPU handle in a CPU-only heap, actual shader-visible", what);
        View view = viewIn(slot);
        list.overwrite(view.resource, view.range, state::Unordered, what);
        return true;
    });
}

void WINAPI ClearUnorderedAccessViewUint(ListSelf* self, D3D12_GPU_DESCRIPTOR_HANDLE gpu, Handle cpu,
                                         ID3D12Resource* resource, const UINT values[4], UINT rectCount,
                                         const D3D12_RECT* rects) {
    if (recordUnorderedClear(self, gpu, cpu))
        real_transfers.ClearUnorderedAccessViewUint(self, gpu, cpu, resource, values, rectCount, rects);
}

void WINAPI ClearUnorderedAccessViewFloat(ListSelf* self, D3D12_GPU_DESCRIPTOR_HANDLE gpu, Handle cpu,
                                          ID3D12Resource* resource, const float values[4], UINT rectCount,
                                          const D3D12_RECT* rects) {
    if (recordUnorderedClear(self, gpu, cpu))
        real_transfers.ClearUnorderedAccessViewFloat(self, gpu, cpu, resource, values, rectCount, rects);
}

void WINAPI DiscardResource(ListSelf* self, ID3D12Resource* pointer, const D3D12_DISCARD_REGION* region) {
    const char* what = __func__;
    auto record = [&](CommandList& list) {
        auto resource = find<Resource>(pointer);
        if (!resource) return;
        States required = list.type == D3D12_COMMAND_LIST_TYPE_COMPUTE             ? state::Unordered
                          : resource->has(D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET) ? state::RenderTarget
                          : resource->has(D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL) ? state::DepthWrite
                                                                                   : 0;  // any state will do
        if (!region) return list.overwrite(resource, {}, required, what);
        for (UINT i = 0; i < region->NumSubresources && checkSubresource(*resource, region->FirstSubresource + i, what);
             ++i)
            list.overwrite(resource, resource->single(region->FirstSubresource + i), required, what);
    };
    if (onList(self, what, record)) real_transfers.DiscardResource(self, pointer, region);
}

bool checkBytes(const Resource& buffer, UINT64 offset, UINT64 size, const char* what) {
    if (offset <= buffer.desc.Width && size <= buffer.desc.Width - offset) return true;
    report("COPY-BOUNDS", buffer.label(), "%s: expected to end by byte %llu, actual %llu", what, buffer.desc.Width,
           offset + size);
    return false;
}

void WINAPI CopyBufferRegion(ListSelf* self, ID3D12Resource* destPointer, UINT64 destOffset, ID3D12Resource* sourcePointer,
                             UINT64 sourceOffset, UINT64 size) {
    auto record = [&](CommandList& list) {
        auto dest = find<Resource>(destPointer), source = find<Resource>(sourcePointer);
        if (!dest || !source) return true;
        list.use(source, {}, state::CopySource, "CopyBufferRegion source");
        list.overwrite(dest, {}, state::CopyDest, "CopyBufferRegion destination");
        return checkBytes(*source, sourceOffset, size, "CopyBufferRegion source") &&
               checkBytes(*dest, destOffset, size, "CopyBufferRegion destination");
    };
    if (onList(self, __func__, record))
        real_transfers.CopyBufferRegion(self, destPointer, destOffset, sourcePointer, sourceOffset, size);
}

// Sizes in blocks, so that compressed and uncompressed formats compare.
using Extent = std::array<UINT64, 3>;

Extent inBlocks(UINT64 x, UINT64 y, UINT64 z, UINT edge) { return {(x + edge - 1) / edge, (y + edge - 1) / edge, z}; }

Extent mipExtent(const Resource& texture, UINT mip) {
    auto shrink = [&](UINT64 size) { return std::max<UINT64>(size >> mip, 1); };
    const D3D12_RESOURCE_DESC& desc = texture.desc;
    UINT64 depth = desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D ? shrink(desc.DepthOrArraySize) : 1;
    return inBlocks(shrink(desc.Width), shrink(desc.Height), depth, blockOf(desc.Format).edge);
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
            return resolveFootprint(location.PlacedFootprint);
        if (!checkSubresource(*resource, location.SubresourceIndex, what)) return false;
        range = resource->single(location.SubresourceIndex);
        extent = mipExtent(*resource, range.mip);
        edge = blockOf(resource->desc.Format).edge;
        return true;
    }

    bool resolveFootprint(const D3D12_PLACED_SUBRESOURCE_FOOTPRINT& placed) {
        const D3D12_SUBRESOURCE_FOOTPRINT& footprint = placed.Footprint;
        FormatBlock block = blockOf(footprint.Format);
        edge = block.edge;
        extent = inBlocks(footprint.Width, footprint.Height, footprint.Depth, edge);
        UINT64 rowBytes = extent[0] * block.bytes, rows = extent[1] * extent[2];
        if (footprint.RowPitch % D3D12_TEXTURE_DATA_PITCH_ALIGNMENT || footprint.RowPitch < rowBytes)
            report("ALIGN-PITCH", resource->label(),
                   "%s: expected a row pitch that is a multiple of 256 and at least %llu, actual %u", what, rowBytes,
                   footprint.RowPitch);
        if (placed.Offset % D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT)
            report("ALIGN-PLACEMENT", resource->label(),
                   "%s: expected an offset that is a multiple of 512, actual %llu", what, placed.Offset);
        checkWholeBlocks(footprint.Width, footprint.Height, "footprint size");
        return rows == 0 || checkBytes(*resource, placed.Offset, (rows - 1) * footprint.RowPitch + rowBytes, what);
    }

    void checkWholeBlocks(UINT x, UINT y, const char* part) const {
        if (x % edge || y % edge)
            report("RES-BLOCK-SIZE", resource->label(), "%s: expected a %s in multiples of 4, actual %u, %u", what,
                   part, x, y);
    }

    bool checkReaches(const Extent& end) const {
        if (end[0] <= extent[0] && end[1] <= extent[1] && end[2] <= extent[2]) return true;
        report("COPY-BOUNDS", resource->label(),
               "%s: expected a region within %llux%llux%llu, actual up to %llux%llux%llu", what, extent[0] * edge,
               extent[1] * edge, extent[2], end[0] * edge, end[1] * edge, end[2]);
        return false;
    }
};

void WINAPI CopyTextureRegion(ListSelf* self, const D3D12_TEXTURE_COPY_LOCATION* to, UINT x, UINT y, UINT z,
                              const D3D12_TEXTURE_COPY_LOCATION* from, const D3D12_BOX* box) {
    auto record = [&](CommandList& list) {
        CopyEnd source{find<Resource>(from->pResource), "CopyTextureRegion source"};
        CopyEnd dest{find<Resource>(to->pResource), "CopyTextureRegion destination"};
        if (!source.resource || !dest.resource) return true;
        if (!source.resolve(*from) || !dest.resolve(*to)) return false;
        if (box && (box->right <= box->left || box->bottom <= box->top || box->back <= box->front))
            return true;  // does nothing
        list.use(source.resource, source.range, state::CopySource, source.what);
        list.overwrite(dest.resource, dest.range, state::CopyDest, dest.what);

        if (box) source.checkWholeBlocks(box->left, box->top, "box origin");
        dest.checkWholeBlocks(x, y, "position");
        Extent first = box ? Extent{box->left / source.edge, box->top / source.edge, box->front} : Extent{};
        Extent end = box ? inBlocks(box->right, box->bottom, box->back, source.edge) : source.extent;
        return source.checkReaches(end) &&
               dest.checkReaches(
                   {x / dest.edge + end[0] - first[0], y / dest.edge + end[1] - first[1], z + end[2] - first[2]});
    };
    if (onList(self, __func__, record)) real_transfers.CopyTextureRegion(self, to, x, y, z, from, box);
}

std::string shapeOf(const Resource& resource) {
    if (resource.isBuffer()) return std::to_string(resource.desc.Width) + " bytes";
    Extent top = mipExtent(resource, 0);
    return std::to_string(top[0]) + "x" + std::to_string(top[1]) + "x" + std::to_string(top[2] * resource.layers) +
           " blocks, " + std::to_string(resource.mips) + " mips, " + std::to_string(resource.desc.SampleDesc.Count) +
           " samples";
}

void WINAPI CopyResource(ListSelf* self, ID3D12Resource* destPointer, ID3D12Resource* sourcePointer) {
    auto record = [&](CommandList& list) {
        auto dest = find<Resource>(destPointer), source = find<Resource>(sourcePointer);
        if (!dest || !source) return true;
        list.use(source, {}, state::CopySource, "CopyResource source");
        list.overwrite(dest, {}, state::CopyDest, "CopyResource destination");
        std::string expected = shapeOf(*source), actual = shapeOf(*dest);
        if (expected != actual)
            report("COPY-BOUNDS", dest->label(), "CopyResource destination: expected %s like the source, actual %s",
                   expected.c_str(), actual.c_str());
        return expected == actual;
    };
    if (onList(self, __func__, record)) real_transfers.CopyResource(self, destPointer, sourcePointer);
}

bool recordResolve(ListSelf* self, ID3D12Resource* destPointer, UINT destIndex, ID3D12Resource* sourcePointer,
                   UINT sourceIndex) {
    const char* what = "ResolveSubresource";
    return onList(self, what, [&](CommandList& list) {
        auto dest = find<Resource>(destPointer), source = find<Resource>(sourcePointer);
        if (!dest || !source) return true;
        if (!checkDirect(list, what) || !checkSubresource(*dest, destIndex, what) ||
            !checkSubresource(*source, sourceIndex, what))
            return false;
        list.use(source, source->single(sourceIndex), state::ResolveSource, "resolve source");
        if (dest != source) list.use(dest, dest->single(destIndex), state::ResolveDest, "resolve destination");
        return true;
    });
}

void WINAPI ResolveSubresource(ListSelf* self, ID3D12Resource* dest, UINT destIndex, ID3D12Resource* source,
                               UINT sourceIndex, DXGI_FORMAT format) {
    if (recordResolve(self, dest, destIndex, source, sourceIndex))
        real_transfers.ResolveSubresource(self, dest, destIndex, source, sourceIndex, format);
}

void WINAPI ResolveSubresourceRegion(ListSelf* self, ID3D12Resource* dest, UINT destIndex, UINT x, UINT y,
                                     ID3D12Resource* source, UINT sourceIndex, D3D12_RECT* rect, DXGI_FORMAT format,
                                     D3D12_RESOLVE_MODE mode) {
    if (recordResolve(self, dest, destIndex, source, sourceIndex))
        real_transfers.ResolveSubresourceRegion(self, dest, destIndex, x, y, source, sourceIndex, rect, format, mode);
}

void WINAPI EndQuery(ListSelf* self, ID3D12QueryHeap* heap, D3D12_QUERY_TYPE type, UINT index) {
    if (onList(self, __func__, [&](CommandList& list) { list.refer(find<Object>(heap)); }))
        real_transfers.EndQuery(self, heap, type, index);
}

void WINAPI ResolveQueryData(ListSelf* self, ID3D12QueryHeap* heap, D3D12_QUERY_TYPE type, UINT first, UINT count,
                             ID3D12Resource* dest, UINT64 offset) {
    auto record = [&](CommandList& list) {
        list.refer(find<Object>(heap));
        list.use(find<Resource>(dest), {}, state::CopyDest, "ResolveQueryData destination");
    };
    if (onList(self, __func__, record)) real_transfers.ResolveQueryData(self, heap, type, first, count, dest, offset);
}

void WINAPI SetPredication(ListSelf* self, ID3D12Resource* buffer, UINT64 offset, D3D12_PREDICATION_OP operation) {
    if (onList(self, __func__,
               [&](CommandList& list) { list.use(find<Resource>(buffer), {}, state::Indirect, "SetPredication"); }))
        real_transfers.SetPredication(self, buffer, offset, operation);
}

}  // namespace

void hookTransfers(void* list) {
    auto& vtable = vtableOf<ID3D12GraphicsCommandList7Vtbl>(list);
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
