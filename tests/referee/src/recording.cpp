// Command list hooks for opening, closing, binding and drawing.
#include "recording.h"

#include "states.h"

namespace referee {

void CommandList::begin(ID3D12CommandAllocator* allocatorPointer, ID3D12PipelineState* pipeline) {
    open = true;
    bound = {};
    commands.clear();
    referenced.clear();
    allocator = find<Allocator>(allocatorPointer);
    if (allocator) {
        allocator->openList = weak_from_this();
        allocatorResets = allocator->resets;
        refer(allocator);
    }
    setPipeline(pipeline);
}

void CommandList::close() {
    if (open && allocator) allocator->openList.reset();
    open = false;
    bound = {};
}

bool CommandList::onFinalRelease() {
    close();
    forget(*this);
    return true;
}

void CommandList::setPipeline(ID3D12PipelineState* pipeline) {
    bound.hasPipeline = pipeline != nullptr;
    bound.pipeline = find<Pipeline>(pipeline);
    refer(find<Object>(pipeline));
}

void CommandList::refer(Ref<Object> object) {
    if (object) referenced.insert(std::move(object));
}

void CommandList::use(const Ref<Resource>& resource, SubresourceRange range, States state, const char* what,
                      States alternative) {
    if (resource)
        commands.push_back(
            Step{.state = state, .other = alternative, .resource = resource, .range = range, .what = what});
}

void CommandList::overwrite(const Ref<Resource>& resource, SubresourceRange range, States state, const char* what) {
    if (resource)
        commands.push_back(
            Step{.initialises = true, .state = state, .resource = resource, .range = range, .what = what});
}

bool checkAllocatorIsFree(ID3D12CommandAllocator* pointer, D3D12_COMMAND_LIST_TYPE type, const char* what) {
    auto allocator = find<Allocator>(pointer);
    if (!allocator) return true;
    if (allocator->type != type) {
        report("LIST-TYPE", allocator->label(), "%s: expected a %s allocator, actual %s", what, listTypeName(type),
               listTypeName(allocator->type));
        return false;
    }
    auto other = allocator->openList.lock();
    if (other)
        report("LIST-ALLOCATOR", allocator->label(), "%s: expected no open list, actual %s is recording", what,
               other->label().c_str());
    return !other;
}

namespace {

using ListSelf = ID3D12GraphicsCommandList7;
using Handle = D3D12_CPU_DESCRIPTOR_HANDLE;
ID3D12GraphicsCommandList7Vtbl real_list;

HRESULT WINAPI Close(ListSelf* self) {
    if (Lock lock; auto list = find<CommandList>(self)) {
        if (!list->open) report("LIST-CLOSED", list->label(), "Close: expected an open list, actual closed");
        list->close();
    }
    return real_list.Close(self);
}

// The record is opened first, because Wine's Reset calls SetPipelineState through the vtable.
HRESULT WINAPI Reset(ListSelf* self, ID3D12CommandAllocator* allocator, ID3D12PipelineState* pipeline) {
    Lock lock;
    auto list = find<CommandList>(self);
    if (!list) return real_list.Reset(self, allocator, pipeline);
    if (list->open) {
        report("LIST-OPEN", list->label(), "Reset: expected a closed list, actual open");
        return E_FAIL;
    }
    if (!checkAllocatorIsFree(allocator, list->type, "list Reset")) return E_INVALIDARG;
    list->begin(allocator, pipeline);
    HRESULT result = real_list.Reset(self, allocator, pipeline);
    if (FAILED(result)) list->close();
    return result;
}

void WINAPI ClearState(ListSelf* self, ID3D12PipelineState* pipeline) {
    if (onList(self, __func__, [&](CommandList& list) {
            list.bound = {};
            list.setPipeline(pipeline);
        }))
        real_list.ClearState(self, pipeline);
}

void WINAPI SetPipelineState(ListSelf* self, ID3D12PipelineState* pipeline) {
    if (onList(self, __func__, [&](CommandList& list) { list.setPipeline(pipeline); }))
        real_list.SetPipelineState(self, pipeline);
}

void WINAPI SetDescriptorHeaps(ListSelf* self, UINT count, ID3D12DescriptorHeap* const* heaps) {
    auto record = [&](CommandList& list) {
        list.bound.heaps.clear();
        for (UINT i = 0; i < count; ++i) {
            auto heap = find<DescriptorHeap>(heaps[i]);
            if (!heap) continue;
            if (!heap->shaderVisible())
                report("DESC-HEAP", heap->label(),
                       "SetDescriptorHeaps: expected a shader-visible heap, actual CPU-only");
            for (auto& other : list.bound.heaps)
                if (other->desc.Type == heap->desc.Type)
                    report("DESC-HEAP", heap->label(),
                           "SetDescriptorHeaps: expected one heap of each type, actual two");
            list.bound.heaps.push_back(heap);
            list.refer(heap);
        }
    };
    if (onList(self, __func__, record)) real_list.SetDescriptorHeaps(self, count, heaps);
}

// Root arguments. `Point` picks the graphics or the compute set.
using Point = RootBindings Bindings::*;
constexpr Point kGraphics = &Bindings::graphics, kCompute = &Bindings::compute;

bool setRootSignature(ListSelf* self, const char* call, Point point, ID3D12RootSignature* pointer) {
    return onList(self, call, [&](CommandList& list) {
        RootBindings& root = list.bound.*point;
        auto signature = find<RootSignature>(pointer);
        // A different signature makes all arguments undefined; the same one keeps them.
        if (!signature || !root.signature || signature->blob != root.signature->blob)
            root.arguments.assign(signature ? signature->parameters.size() : 0, {});
        root.signature = signature;
    });
}

template <class Fill>
bool setArgument(ListSelf* self, const char* call, Point point, UINT index, D3D12_ROOT_PARAMETER_TYPE type, Fill fill) {
    static constexpr const char* typeNames[] = {"a table", "constants", "a CBV", "an SRV", "a UAV"};
    return onList(self, call, [&](CommandList& list) {
        if (list.bound.unknown) return true;
        RootBindings& root = list.bound.*point;
        if (!root.signature) {
            report("DRAW-ROOT-SIGNATURE", list.label(), "%s: expected a root signature, actual none set", call);
            return false;
        }
        const auto& parameters = root.signature->parameters;
        if (index >= parameters.size() || parameters[index].type != type) {
            report("DRAW-ROOT-ARGUMENT", root.signature->label(), "%s: expected parameter %u to be %s, actual %s", call,
                   index, typeNames[type], index < parameters.size() ? typeNames[parameters[index].type] : "absent");
            return false;
        }
        root.arguments[index] = {.set = true};
        return fill(list, root.arguments[index]);
    });
}

bool setTable(ListSelf* self, const char* call, Point point, UINT index, D3D12_GPU_DESCRIPTOR_HANDLE handle) {
    return setArgument(self, call, point, index, D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
                       [&](CommandList& list, RootArgument& argument) {
                           argument.set = handle.ptr != 0;
                           if (!argument.set) return false;
                           argument.table = gpuSlot(handle.ptr, call);
                           argument.setAt = tick();
                           if (argument.table.heap && !checkHeapIsSet(list, argument.table, call)) argument.table = {};
                           return argument.table.heap != nullptr;
                       });
}

bool setConstants(ListSelf* self, const char* call, Point point, UINT index, UINT64 end) {
    return setArgument(
        self, call, point, index, D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS, [&](CommandList& list, RootArgument&) {
            const RootSignature& signature = *(list.bound.*point).signature;
            UINT size = signature.parameters[index].constants;
            if (end > size)
                report("DRAW-ROOT-ARGUMENT", signature.label(),
                       "%s: expected at most %u constants in parameter %u, actual %llu", call, size, index, end);
            return end <= size;
        });
}

bool setAddress(ListSelf* self, const char* call, Point point, UINT index, D3D12_ROOT_PARAMETER_TYPE type, UINT64 address) {
    return setArgument(self, call, point, index, type, [&](CommandList&, RootArgument& argument) {
        argument.buffer = bufferAt(address, 0, call);
        if (argument.buffer && type == D3D12_ROOT_PARAMETER_TYPE_CBV && address % 256)
            report("ALIGN-CBV", argument.buffer->label(),
                   "%s: expected an address that is a multiple of 256, actual remainder %llu", call, address % 256);
        return argument.buffer || !address;
    });
}

// The graphics and the compute setters differ only in their names.
#define ROOT_SETTERS(Kind)                                                                                           \
    void WINAPI Set##Kind##RootSignature(ListSelf* self, ID3D12RootSignature* signature) {                               \
        if (setRootSignature(self, __func__, k##Kind, signature)) real_list.Set##Kind##RootSignature(self, signature);    \
    }                                                                                                                \
    void WINAPI Set##Kind##RootDescriptorTable(ListSelf* self, UINT index, D3D12_GPU_DESCRIPTOR_HANDLE handle) {         \
        if (setTable(self, __func__, k##Kind, index, handle))                                                        \
            real_list.Set##Kind##RootDescriptorTable(self, index, handle);                                                \
    }                                                                                                                \
    void WINAPI Set##Kind##Root32BitConstant(ListSelf* self, UINT index, UINT value, UINT offset) {                      \
        if (setConstants(self, __func__, k##Kind, index, offset + 1ull))                                             \
            real_list.Set##Kind##Root32BitConstant(self, index, value, offset);                                           \
    }                                                                                                                \
    void WINAPI Set##Kind##Root32BitConstants(ListSelf* self, UINT index, UINT count, const void* values, UINT offset) { \
        if (setConstants(self, __func__, k##Kind, index, UINT64(offset) + count))                                    \
            real_list.Set##Kind##Root32BitConstants(self, index, count, values, offset);                                  \
    }                                                                                                                \
    ROOT_DESCRIPTOR_SETTER(Set##Kind##RootConstantBufferView, k##Kind, D3D12_ROOT_PARAMETER_TYPE_CBV)                \
    ROOT_DESCRIPTOR_SETTER(Set##Kind##RootShaderResourceView, k##Kind, D3D12_ROOT_PARAMETER_TYPE_SRV)                \
    ROOT_DESCRIPTOR_SETTER(Set##Kind##RootUnorderedAccessView, k##Kind, D3D12_ROOT_PARAMETER_TYPE_UAV)

#define ROOT_DESCRIPTOR_SETTER(Method, point, type)                                                     \
    void WINAPI Method(ListSelf* self, UINT index, D3D12_GPU_VIRTUAL_ADDRESS address) {                     \
        if (setAddress(self, __func__, point, index, type, address)) real_list.Method(self, index, address); \
    }

ROOT_SETTERS(Graphics)
ROOT_SETTERS(Compute)

void WINAPI IASetPrimitiveTopology(ListSelf* self, D3D12_PRIMITIVE_TOPOLOGY topology) {
    if (onList(self, __func__, [&](CommandList& list) { list.bound.topology = topology; }))
        real_list.IASetPrimitiveTopology(self, topology);
}

void WINAPI IASetIndexBuffer(ListSelf* self, const D3D12_INDEX_BUFFER_VIEW* view) {
    auto record = [&](CommandList& list) {
        list.bound.indexBuffer = view ? bufferAt(view->BufferLocation, view->SizeInBytes, "IASetIndexBuffer") : nullptr;
        return list.bound.indexBuffer || !view || !view->BufferLocation;
    };
    if (onList(self, __func__, record)) real_list.IASetIndexBuffer(self, view);
}

void WINAPI IASetVertexBuffers(ListSelf* self, UINT first, UINT count, const D3D12_VERTEX_BUFFER_VIEW* views) {
    auto record = [&](CommandList& list) {
        for (UINT i = 0; i < count && first + i < list.bound.vertexBuffers.size(); ++i)
            list.bound.vertexBuffers[first + i] =
                views ? bufferAt(views[i].BufferLocation, views[i].SizeInBytes, "IASetVertexBuffers") : nullptr;
    };
    if (onList(self, __func__, record)) real_list.IASetVertexBuffers(self, first, count, views);
}

void WINAPI RSSetViewports(ListSelf* self, UINT count, const D3D12_VIEWPORT* viewports) {
    if (onList(self, __func__, [&](CommandList& list) { list.bound.hasViewport = count > 0; }))
        real_list.RSSetViewports(self, count, viewports);
}

void WINAPI RSSetScissorRects(ListSelf* self, UINT count, const D3D12_RECT* rects) {
    if (onList(self, __func__, [&](CommandList& list) { list.bound.hasScissor = count > 0; }))
        real_list.RSSetScissorRects(self, count, rects);
}

// Target descriptors are read at the call, so later writes to their heap do not matter.
void WINAPI OMSetRenderTargets(ListSelf* self, UINT count, const Handle* targets, BOOL contiguous, const Handle* depth) {
    auto record = [&](CommandList& list) {
        const char* what = "OMSetRenderTargets";
        bool valid = true;
        auto read = [&](const Slot& slot) {
            valid &= slot.heap != nullptr;
            return viewIn(slot);
        };
        list.bound.targets.clear();
        for (UINT i = 0; targets && i < count; ++i) {
            Slot slot =
                cpuSlot(targets[contiguous ? 0 : i].ptr, contiguous ? count : 1, D3D12_DESCRIPTOR_HEAP_TYPE_RTV, what);
            if (contiguous) slot.index += i;
            list.bound.targets.push_back(read(slot));
        }
        list.bound.depth = depth ? read(cpuSlot(depth->ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, what)) : View{};
        return valid;
    };
    if (onList(self, __func__, record)) real_list.OMSetRenderTargets(self, count, targets, contiguous, depth);
}

bool definesContents(const D3D12_RENDER_PASS_BEGINNING_ACCESS& access) {
    return access.Type == D3D12_RENDER_PASS_BEGINNING_ACCESS_TYPE_CLEAR ||
           access.Type == D3D12_RENDER_PASS_BEGINNING_ACCESS_TYPE_DISCARD;
}

void WINAPI BeginRenderPass(ListSelf* self, UINT count, const D3D12_RENDER_PASS_RENDER_TARGET_DESC* targets,
                            const D3D12_RENDER_PASS_DEPTH_STENCIL_DESC* depth, D3D12_RENDER_PASS_FLAGS flags) {
    auto record = [&](CommandList& list) {
        const char* what = "BeginRenderPass";
        list.bound.targets.clear();
        list.bound.depth = {};
        for (UINT i = 0; i < count; ++i) {
            View view = viewIn(cpuSlot(targets[i].cpuDescriptor.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_RTV, what));
            if (definesContents(targets[i].BeginningAccess))
                list.overwrite(view.resource, view.range, state::RenderTarget, what);
            list.bound.targets.push_back(view);
        }
        if (!depth || !depth->cpuDescriptor.ptr) return;
        const View& view = list.bound.depth =
            viewIn(cpuSlot(depth->cpuDescriptor.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, what));
        for (UINT plane : {0, 1})
            if (definesContents(plane ? depth->StencilBeginningAccess : depth->DepthBeginningAccess) &&
                !(view.readOnlyPlanes >> plane & 1))
                list.overwrite(view.resource, view.range.inPlane(plane), state::DepthWrite, what);
    };
    if (onList(self, __func__, record)) real_list.BeginRenderPass(self, count, targets, depth, flags);
}

void WINAPI ExecuteBundle(ListSelf* self, ID3D12GraphicsCommandList* pointer) {
    auto record = [&](CommandList& list) {
        list.bound.unknown = true;
        if (auto bundle = find<CommandList>(pointer)) list.refer(bundle->allocator);
    };
    if (onList(self, __func__, record)) real_list.ExecuteBundle(self, pointer);
}

void WINAPI DrawInstanced(ListSelf* self, UINT vertices, UINT instances, UINT firstVertex, UINT firstInstance) {
    if (onList(self, __func__, [](CommandList& list) { return recordDraw(list, false); }))
        real_list.DrawInstanced(self, vertices, instances, firstVertex, firstInstance);
}

void WINAPI DrawIndexedInstanced(ListSelf* self, UINT indices, UINT instances, UINT firstIndex, INT baseVertex,
                                 UINT firstInstance) {
    if (onList(self, __func__, [](CommandList& list) { return recordDraw(list, true); }))
        real_list.DrawIndexedInstanced(self, indices, instances, firstIndex, baseVertex, firstInstance);
}

void WINAPI Dispatch(ListSelf* self, UINT x, UINT y, UINT z) {
    if (onList(self, __func__, recordDispatch)) real_list.Dispatch(self, x, y, z);
}

void WINAPI ExecuteIndirect(ListSelf* self, ID3D12CommandSignature* pointer, UINT maxCount, ID3D12Resource* arguments,
                            UINT64 argumentOffset, ID3D12Resource* count, UINT64 countOffset) {
    auto record = [&](CommandList& list) {
        list.use(find<Resource>(arguments), {}, state::Indirect, "indirect arguments");
        list.use(find<Resource>(count), {}, state::Indirect, "indirect count");
        auto signature = find<CommandSignature>(pointer);
        if (!signature) return true;
        list.refer(signature);

        // What the signature sets comes from the argument buffer, and is zero afterwards.
        bool dispatch = signature->action == D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH;
        auto& rootArguments = (dispatch ? list.bound.compute : list.bound.graphics).arguments;
        for (UINT index : signature->rootParameters)
            if (index < rootArguments.size()) rootArguments[index] = {.set = true};
        for (UINT slot = 0; slot < 32; ++slot)
            if (signature->vertexSlots >> slot & 1) list.bound.vertexBuffers[slot] = nullptr;
        if (signature->setsIndexBuffer) list.bound.indexBuffer = nullptr;

        if (dispatch) return recordDispatch(list);
        bool indexed = signature->action == D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED;
        return indexed || signature->action == D3D12_INDIRECT_ARGUMENT_TYPE_DRAW ? recordDraw(list, indexed) : true;
    };
    if (onList(self, __func__, record))
        real_list.ExecuteIndirect(self, pointer, maxCount, arguments, argumentOffset, count, countOffset);
}

}  // namespace

void hookCommandList(void* list) {
    auto& vtable = vtableOf<ID3D12GraphicsCommandList7Vtbl>(list);
#define HOOK(method) REFEREE_HOOK(vtable, real_list, method)
    HOOK(Close), HOOK(Reset), HOOK(ClearState), HOOK(SetPipelineState), HOOK(SetDescriptorHeaps);
    HOOK(SetGraphicsRootSignature), HOOK(SetComputeRootSignature);
    HOOK(SetGraphicsRootDescriptorTable), HOOK(SetComputeRootDescriptorTable);
    HOOK(SetGraphicsRoot32BitConstant), HOOK(SetComputeRoot32BitConstant);
    HOOK(SetGraphicsRoot32BitConstants), HOOK(SetComputeRoot32BitConstants);
    HOOK(SetGraphicsRootConstantBufferView), HOOK(SetComputeRootConstantBufferView);
    HOOK(SetGraphicsRootShaderResourceView), HOOK(SetComputeRootShaderResourceView);
    HOOK(SetGraphicsRootUnorderedAccessView), HOOK(SetComputeRootUnorderedAccessView);
    HOOK(IASetPrimitiveTopology), HOOK(IASetIndexBuffer), HOOK(IASetVertexBuffers);
    HOOK(RSSetViewports), HOOK(RSSetScissorRects), HOOK(OMSetRenderTargets);
    HOOK(DrawInstanced), HOOK(DrawIndexedInstanced), HOOK(Dispatch), HOOK(ExecuteIndirect), HOOK(ExecuteBundle);
    if (supports(list, IID_ID3D12GraphicsCommandList4)) HOOK(BeginRenderPass);
#undef HOOK
}

}  // namespace referee
