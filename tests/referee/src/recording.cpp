// Command list hooks for opening, closing, binding and drawing.
#include "recording.h"

#include "states.h"

namespace referee {

void CommandList::begin(ID3D12CommandAllocator* allocator_pointer, ID3D12PipelineState* pipeline) {
    open = true;
    bound = {};
    commands.clear();
    referenced.clear();
    allocator = find<Allocator>(allocator_pointer);
    if (allocator) {
        allocator->open_list = weak_from_this();
        allocator_resets = allocator->resets;
        refer(allocator);
    }
    set_pipeline(pipeline);
}

void CommandList::close() {
    if (open && allocator) allocator->open_list.reset();
    open = false;
    bound = {};
}

bool CommandList::on_final_release() {
    close();
    forget(*this);
    return true;
}

void CommandList::set_pipeline(ID3D12PipelineState* pipeline) {
    bound.has_pipeline = pipeline != nullptr;
    bound.pipeline = find<Pipeline>(pipeline);
    refer(find<Object>(pipeline));
}

void CommandList::refer(Ref<Object> object) {
    if (object) referenced.insert(std::move(object));
}

void CommandList::use(const Ref<Resource>& resource, SubresourceRange range, States state,
                      const char* what, States alternative) {
    if (resource)
        commands.emplace_back(Step{.state = state,
                                   .other = alternative,
                                   .resource = resource,
                                   .range = range,
                                   .what = what});
}

void CommandList::overwrite(const Ref<Resource>& resource, SubresourceRange range, States state,
                            const char* what) {
    if (resource)
        commands.emplace_back(Step{.initialises = true,
                                   .state = state,
                                   .resource = resource,
                                   .range = range,
                                   .what = what});
}

bool check_allocator_is_free(ID3D12CommandAllocator* pointer, D3D12_COMMAND_LIST_TYPE type,
                             const char* what) {
    auto allocator = find<Allocator>(pointer);
    if (!allocator) return true;
    if (allocator->type != type) {
        report("LIST-TYPE", allocator->label(), "%s: expected a %s allocator, actual %s", what,
               list_type_name(type), list_type_name(allocator->type));
        return false;
    }
    auto other = allocator->open_list.lock();
    if (other)
        report("LIST-ALLOCATOR", allocator->label(),
               "%s: expected no open list, actual %s is recording", what, other->label().c_str());
    return !other;
}

namespace {

using ListSelf = ID3D12GraphicsCommandList7;
using Handle = D3D12_CPU_DESCRIPTOR_HANDLE;
ID3D12GraphicsCommandList7Vtbl real_list;

HRESULT WINAPI Close(ListSelf* self) {
    if (Lock lock; auto list = find<CommandList>(self)) {
        if (!list->open)
            report("LIST-CLOSED", list->label(), "Close: expected an open list, actual closed");
        list->close();
    }
    return real_list.Close(self);
}

// The record is opened first, because Wine's Reset calls SetPipelineState through the vtable.
HRESULT WINAPI Reset(ListSelf* self, ID3D12CommandAllocator* allocator,
                     ID3D12PipelineState* pipeline) {
    Lock lock;
    auto list = find<CommandList>(self);
    if (!list) return real_list.Reset(self, allocator, pipeline);
    if (list->open) {
        report("LIST-OPEN", list->label(), "Reset: expected a closed list, actual open");
        return E_FAIL;
    }
    if (!check_allocator_is_free(allocator, list->type, "list Reset")) return E_INVALIDARG;
    list->begin(allocator, pipeline);
    HRESULT result = real_list.Reset(self, allocator, pipeline);
    if (FAILED(result)) list->close();
    return result;
}

void WINAPI ClearState(ListSelf* self, ID3D12PipelineState* pipeline) {
    if (on_list(self, __func__, [&](CommandList& list) {
            list.bound = {};
            list.set_pipeline(pipeline);
        }))
        real_list.ClearState(self, pipeline);
}

void WINAPI SetPipelineState(ListSelf* self, ID3D12PipelineState* pipeline) {
    if (on_list(self, __func__, [&](CommandList& list) { list.set_pipeline(pipeline); }))
        real_list.SetPipelineState(self, pipeline);
}

void WINAPI SetDescriptorHeaps(ListSelf* self, UINT count, ID3D12DescriptorHeap* const* heaps) {
    auto record = [&](CommandList& list) {
        list.bound.heaps.clear();
        for (UINT i = 0; i < count; ++i) {
            auto heap = find<DescriptorHeap>(heaps[i]);
            if (!heap) continue;
            if (!heap->shader_visible())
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
    if (on_list(self, __func__, record)) real_list.SetDescriptorHeaps(self, count, heaps);
}

// Root arguments. `Point` picks the graphics or the compute set.
using Point = RootBindings Bindings::*;
constexpr Point graphics_point = &Bindings::graphics, compute_point = &Bindings::compute;

bool set_root_signature(ListSelf* self, const char* call, Point point,
                        ID3D12RootSignature* pointer) {
    return on_list(self, call, [&](CommandList& list) {
        RootBindings& root = list.bound.*point;
        auto signature = find<RootSignature>(pointer);
        // A different signature makes all arguments undefined; the same one keeps them.
        if (!signature || !root.signature || signature->blob != root.signature->blob)
            root.arguments.assign(signature ? signature->parameters.size() : 0, {});
        root.signature = signature;
    });
}

template <class Fill>
bool set_argument(ListSelf* self, const char* call, Point point, UINT index,
                  D3D12_ROOT_PARAMETER_TYPE type, Fill fill) {
    static constexpr const char* type_names[] = {"a table", "constants", "a CBV", "an SRV",
                                                 "a UAV"};
    return on_list(self, call, [&](CommandList& list) {
        if (list.bound.unknown) return true;
        RootBindings& root = list.bound.*point;
        if (!root.signature) {
            report("DRAW-ROOT-SIGNATURE", list.label(),
                   "%s: expected a root signature, actual none set", call);
            return false;
        }
        const auto& parameters = root.signature->parameters;
        if (index >= parameters.size() || parameters[index].type != type) {
            report("DRAW-ROOT-ARGUMENT", root.signature->label(),
                   "%s: expected parameter %u to be %s, actual %s", call, index, type_names[type],
                   index < parameters.size() ? type_names[parameters[index].type] : "absent");
            return false;
        }
        root.arguments[index] = {.set = true};
        return fill(list, root.arguments[index]);
    });
}

bool set_table(ListSelf* self, const char* call, Point point, UINT index,
               D3D12_GPU_DESCRIPTOR_HANDLE handle) {
    return set_argument(
        self, call, point, index, D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
        [&](CommandList& list, RootArgument& argument) {
            argument.set = handle.ptr != 0;
            if (!argument.set) return false;
            argument.table = gpu_slot(handle.ptr, call);
            argument.set_at = tick();
            if (argument.table.heap && !check_heap_is_set(list, argument.table, call))
                argument.table = {};
            return argument.table.heap != nullptr;
        });
}

bool set_constants(ListSelf* self, const char* call, Point point, UINT index, UINT64 end) {
    return set_argument(
        self, call, point, index, D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS,
        [&](CommandList& list, RootArgument&) {
            const RootSignature& signature = *(list.bound.*point).signature;
            UINT size = signature.parameters[index].constants;
            if (end > size)
                report("DRAW-ROOT-ARGUMENT", signature.label(),
                       "%s: expected at most %u constants in parameter %u, actual %llu", call, size,
                       index, end);
            return end <= size;
        });
}

bool set_address(ListSelf* self, const char* call, Point point, UINT index,
                 D3D12_ROOT_PARAMETER_TYPE type, UINT64 address) {
    return set_argument(
        self, call, point, index, type, [&](CommandList& list, RootArgument& argument) {
            argument.buffer = buffer_at(*list.device, address, 0, call);
            if (argument.buffer && type == D3D12_ROOT_PARAMETER_TYPE_CBV && address % 256)
                report("ALIGN-CBV", argument.buffer->label(),
                       "%s: expected an address that is a multiple of 256, actual remainder %llu",
                       call, address % 256);
            return argument.buffer || !address;
        });
}

// The graphics and the compute setters differ only in their names.
#define ROOT_SETTERS(Kind, point)                                                          \
    void WINAPI Set##Kind##RootSignature(ListSelf* self, ID3D12RootSignature* signature) { \
        if (set_root_signature(self, __func__, point, signature))                          \
            real_list.Set##Kind##RootSignature(self, signature);                           \
    }                                                                                      \
    void WINAPI Set##Kind##RootDescriptorTable(ListSelf* self, UINT index,                 \
                                               D3D12_GPU_DESCRIPTOR_HANDLE handle) {       \
        if (set_table(self, __func__, point, index, handle))                               \
            real_list.Set##Kind##RootDescriptorTable(self, index, handle);                 \
    }                                                                                      \
    void WINAPI Set##Kind##Root32BitConstant(ListSelf* self, UINT index, UINT value,       \
                                             UINT offset) {                                \
        if (set_constants(self, __func__, point, index, offset + 1ull))                    \
            real_list.Set##Kind##Root32BitConstant(self, index, value, offset);            \
    }                                                                                      \
    void WINAPI Set##Kind##Root32BitConstants(ListSelf* self, UINT index, UINT count,      \
                                              const void* values, UINT offset) {           \
        if (set_constants(self, __func__, point, index, UINT64(offset) + count))           \
            real_list.Set##Kind##Root32BitConstants(self, index, count, values, offset);   \
    }                                                                                      \
    ROOT_DESCRIPTOR_SETTER(Set##Kind##RootConstantBufferView, point,                       \
                           D3D12_ROOT_PARAMETER_TYPE_CBV)                                  \
    ROOT_DESCRIPTOR_SETTER(Set##Kind##RootShaderResourceView, point,                       \
                           D3D12_ROOT_PARAMETER_TYPE_SRV)                                  \
    ROOT_DESCRIPTOR_SETTER(Set##Kind##RootUnorderedAccessView, point, D3D12_ROOT_PARAMETER_TYPE_UAV)

#define ROOT_DESCRIPTOR_SETTER(Method, point, type)                                     \
    void WINAPI Method(ListSelf* self, UINT index, D3D12_GPU_VIRTUAL_ADDRESS address) { \
        if (set_address(self, __func__, point, index, type, address))                   \
            real_list.Method(self, index, address);                                     \
    }

ROOT_SETTERS(Graphics, graphics_point)
ROOT_SETTERS(Compute, compute_point)

void WINAPI IASetPrimitiveTopology(ListSelf* self, D3D12_PRIMITIVE_TOPOLOGY topology) {
    if (on_list(self, __func__, [&](CommandList& list) { list.bound.topology = topology; }))
        real_list.IASetPrimitiveTopology(self, topology);
}

void WINAPI IASetIndexBuffer(ListSelf* self, const D3D12_INDEX_BUFFER_VIEW* view) {
    auto record = [&](CommandList& list) {
        list.bound.index_buffer = view ? buffer_at(*list.device, view->BufferLocation,
                                                   view->SizeInBytes, "IASetIndexBuffer")
                                       : nullptr;
        return list.bound.index_buffer || !view || !view->BufferLocation;
    };
    if (on_list(self, __func__, record)) real_list.IASetIndexBuffer(self, view);
}

void WINAPI IASetVertexBuffers(ListSelf* self, UINT first, UINT count,
                               const D3D12_VERTEX_BUFFER_VIEW* views) {
    auto record = [&](CommandList& list) {
        for (UINT i = 0; i < count && first + i < list.bound.vertex_buffers.size(); ++i)
            list.bound.vertex_buffers[first + i] =
                views ? buffer_at(*list.device, views[i].BufferLocation, views[i].SizeInBytes,
                                  "IASetVertexBuffers")
                      : nullptr;
    };
    if (on_list(self, __func__, record)) real_list.IASetVertexBuffers(self, first, count, views);
}

void WINAPI RSSetViewports(ListSelf* self, UINT count, const D3D12_VIEWPORT* viewports) {
    if (on_list(self, __func__, [&](CommandList& list) { list.bound.has_viewport = count > 0; }))
        real_list.RSSetViewports(self, count, viewports);
}

void WINAPI RSSetScissorRects(ListSelf* self, UINT count, const D3D12_RECT* rects) {
    if (on_list(self, __func__, [&](CommandList& list) { list.bound.has_scissor = count > 0; }))
        real_list.RSSetScissorRects(self, count, rects);
}

// Target descriptors are read at the call, so later writes to their heap do not matter.
void WINAPI OMSetRenderTargets(ListSelf* self, UINT count, const Handle* targets, BOOL contiguous,
                               const Handle* depth) {
    auto record = [&](CommandList& list) {
        const char* what = "OMSetRenderTargets";
        bool valid = true;
        auto read = [&](const Slot& slot) {
            valid &= slot.heap != nullptr;
            return view_in(slot);
        };
        list.bound.targets.clear();
        for (UINT i = 0; targets && i < count; ++i) {
            Slot slot = cpu_slot(targets[contiguous ? 0 : i].ptr, contiguous ? count : 1,
                                 D3D12_DESCRIPTOR_HEAP_TYPE_RTV, what);
            if (contiguous) slot.index += i;
            list.bound.targets.push_back(read(slot));
        }
        list.bound.depth =
            depth ? read(cpu_slot(depth->ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, what)) : View{};
        return valid;
    };
    if (on_list(self, __func__, record))
        real_list.OMSetRenderTargets(self, count, targets, contiguous, depth);
}

bool defines_contents(const D3D12_RENDER_PASS_BEGINNING_ACCESS& access) {
    return access.Type == D3D12_RENDER_PASS_BEGINNING_ACCESS_TYPE_CLEAR ||
           access.Type == D3D12_RENDER_PASS_BEGINNING_ACCESS_TYPE_DISCARD;
}

void WINAPI BeginRenderPass(ListSelf* self, UINT count,
                            const D3D12_RENDER_PASS_RENDER_TARGET_DESC* targets,
                            const D3D12_RENDER_PASS_DEPTH_STENCIL_DESC* depth,
                            D3D12_RENDER_PASS_FLAGS flags) {
    auto record = [&](CommandList& list) {
        const char* what = "BeginRenderPass";
        list.bound.targets.clear();
        list.bound.depth = {};
        for (UINT i = 0; i < count; ++i) {
            View view = view_in(
                cpu_slot(targets[i].cpuDescriptor.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_RTV, what));
            if (defines_contents(targets[i].BeginningAccess))
                list.overwrite(view.resource, view.range, state::render_target, what);
            list.bound.targets.push_back(view);
        }
        if (!depth || !depth->cpuDescriptor.ptr) return;
        const View& view = list.bound.depth =
            view_in(cpu_slot(depth->cpuDescriptor.ptr, 1, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, what));
        for (UINT plane : {0, 1})
            if (defines_contents(plane ? depth->StencilBeginningAccess
                                       : depth->DepthBeginningAccess) &&
                !(view.read_only_planes >> plane & 1))
                list.overwrite(view.resource, view.range.in_plane(plane), state::depth_write, what);
    };
    if (on_list(self, __func__, record))
        real_list.BeginRenderPass(self, count, targets, depth, flags);
}

void WINAPI ExecuteBundle(ListSelf* self, ID3D12GraphicsCommandList* pointer) {
    auto record = [&](CommandList& list) {
        list.bound.unknown = true;
        if (auto bundle = find<CommandList>(pointer)) list.refer(bundle->allocator);
    };
    if (on_list(self, __func__, record)) real_list.ExecuteBundle(self, pointer);
}

void WINAPI DrawInstanced(ListSelf* self, UINT vertices, UINT instances, UINT first_vertex,
                          UINT first_instance) {
    if (on_list(self, __func__, [](CommandList& list) { return record_draw(list, false); }))
        real_list.DrawInstanced(self, vertices, instances, first_vertex, first_instance);
}

void WINAPI DrawIndexedInstanced(ListSelf* self, UINT indices, UINT instances, UINT first_index,
                                 INT base_vertex, UINT first_instance) {
    if (on_list(self, __func__, [](CommandList& list) { return record_draw(list, true); }))
        real_list.DrawIndexedInstanced(self, indices, instances, first_index, base_vertex,
                                       first_instance);
}

void WINAPI Dispatch(ListSelf* self, UINT x, UINT y, UINT z) {
    if (on_list(self, __func__, record_dispatch)) real_list.Dispatch(self, x, y, z);
}

void WINAPI ExecuteIndirect(ListSelf* self, ID3D12CommandSignature* pointer, UINT max_count,
                            ID3D12Resource* arguments, UINT64 argument_offset,
                            ID3D12Resource* count, UINT64 count_offset) {
    auto record = [&](CommandList& list) {
        list.use(find<Resource>(arguments), {}, state::indirect, "indirect arguments");
        list.use(find<Resource>(count), {}, state::indirect, "indirect count");
        auto signature = find<CommandSignature>(pointer);
        if (!signature) return true;
        list.refer(signature);

        // What the signature sets comes from the argument buffer, and is zero afterwards.
        bool dispatch = signature->action == D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH;
        auto& root_arguments = (dispatch ? list.bound.compute : list.bound.graphics).arguments;
        for (UINT index : signature->root_parameters)
            if (index < root_arguments.size()) root_arguments[index] = {.set = true};
        for (UINT slot = 0; slot < 32; ++slot)
            if (signature->vertex_slots >> slot & 1) list.bound.vertex_buffers[slot] = nullptr;
        if (signature->sets_index_buffer) list.bound.index_buffer = nullptr;

        if (dispatch) return record_dispatch(list);
        bool indexed = signature->action == D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED;
        return indexed || signature->action == D3D12_INDIRECT_ARGUMENT_TYPE_DRAW
                   ? record_draw(list, indexed)
                   : true;
    };
    if (on_list(self, __func__, record))
        real_list.ExecuteIndirect(self, pointer, max_count, arguments, argument_offset, count,
                                  count_offset);
}

}  // namespace

void hook_command_list(void* list) {
    auto& vtable = vtable_of<ID3D12GraphicsCommandList7Vtbl>(list);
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
    HOOK(DrawInstanced), HOOK(DrawIndexedInstanced), HOOK(Dispatch), HOOK(ExecuteIndirect),
        HOOK(ExecuteBundle);
    if (supports(list, IID_ID3D12GraphicsCommandList4)) HOOK(BeginRenderPass);
#undef HOOK
}

}  // namespace referee
