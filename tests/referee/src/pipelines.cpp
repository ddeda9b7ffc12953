#include "pipelines.h"

#include <algorithm>

#include "bytecode.h"
#include "removal.h"
#include "states.h"

namespace referee {
namespace {

using DeviceSelf = ID3D12Device10;
ID3D12Device10Vtbl real_pipelines;

constexpr UINT unbounded_count = ~0u;

RootParameter convert(const D3D12_ROOT_PARAMETER1& source) {
    RootParameter parameter{source.ParameterType, source.ShaderVisibility, {}};
    auto single = [&](D3D12_DESCRIPTOR_RANGE_TYPE type, auto& at) {
        parameter.ranges.push_back(
            {type, 1, at.ShaderRegister, at.RegisterSpace, D3D12_DESCRIPTOR_RANGE_FLAG_NONE, 0});
    };
    switch (source.ParameterType) {
        case D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS:
            single(D3D12_DESCRIPTOR_RANGE_TYPE_CBV, source.Constants);
            parameter.constants = source.Constants.Num32BitValues;
            break;
        case D3D12_ROOT_PARAMETER_TYPE_CBV:
            single(D3D12_DESCRIPTOR_RANGE_TYPE_CBV, source.Descriptor);
            break;
        case D3D12_ROOT_PARAMETER_TYPE_SRV:
            single(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, source.Descriptor);
            break;
        case D3D12_ROOT_PARAMETER_TYPE_UAV:
            single(D3D12_DESCRIPTOR_RANGE_TYPE_UAV, source.Descriptor);
            break;
        case D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE:
            for (UINT i = 0, next = 0; i < source.DescriptorTable.NumDescriptorRanges; ++i) {
                auto& range =
                    parameter.ranges.emplace_back(source.DescriptorTable.pDescriptorRanges[i]);
                UINT& offset = range.OffsetInDescriptorsFromTableStart;
                if (offset == D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND) offset = next;
                next = offset + range.NumDescriptors;
            }
    }
    return parameter;
}

UINT cost_in_dwords(const D3D12_ROOT_PARAMETER1& parameter) {
    if (parameter.ParameterType == D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS)
        return parameter.Constants.Num32BitValues;
    return parameter.ParameterType == D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE ? 1 : 2;
}

Ref<RootSignature> parse_root_signature(const void* blob, SIZE_T size) {
    auto signature = std::make_shared<RootSignature>();
    auto deserialize = reinterpret_cast<PFN_D3D12_CREATE_VERSIONED_ROOT_SIGNATURE_DESERIALIZER>(
        reinterpret_cast<void*>(system_function("D3D12CreateVersionedRootSignatureDeserializer")));
    ID3D12VersionedRootSignatureDeserializer* reader = nullptr;
    if (!blob || FAILED(deserialize(blob, size, IID_ID3D12VersionedRootSignatureDeserializer,
                                    reinterpret_cast<void**>(&reader))))
        return signature;

    // Conversion to version 1.1 marks the ranges of a 1.0 signature as volatile.
    const D3D12_VERSIONED_ROOT_SIGNATURE_DESC* desc = nullptr;
    if (SUCCEEDED(reader->lpVtbl->GetRootSignatureDescAtVersion(
            reader, D3D_ROOT_SIGNATURE_VERSION_1_1, &desc))) {
        UINT cost = 0;
        for (UINT i = 0; i < desc->Desc_1_1.NumParameters; ++i) {
            signature->parameters.push_back(convert(desc->Desc_1_1.pParameters[i]));
            cost += cost_in_dwords(desc->Desc_1_1.pParameters[i]);
        }
        if (cost > D3D12_MAX_ROOT_COST)
            report("LIMIT-ROOT-SIZE", "new root signature", "expected at most 64 DWORDs, actual %u",
                   cost);
    }
    release(reader);
    signature->blob = root_signature_part({blob, size});
    return signature;
}

HRESULT WINAPI CreateRootSignature(DeviceSelf* self, UINT nodes, const void* blob, SIZE_T size,
                                   REFIID iid, void** out) {
    auto signature = parse_root_signature(blob, size);
    return create_object(
        self, out,
        [&] { return real_pipelines.CreateRootSignature(self, nodes, blob, size, iid, out); },
        [&](void* pointer) { track(pointer, signature, self); });
}

States state_for(D3D12_DESCRIPTOR_RANGE_TYPE type, D3D12_SHADER_VISIBILITY stage) {
    if (type == D3D12_DESCRIPTOR_RANGE_TYPE_CBV) return state::vertex_or_constant;
    if (type == D3D12_DESCRIPTOR_RANGE_TYPE_UAV) return state::unordered;
    return stage == D3D12_SHADER_VISIBILITY_PIXEL ? state::pixel_shader : state::non_pixel_shader;
}

void add_access(ParameterUse& use, const D3D12_DESCRIPTOR_RANGE1& range,
                const ShaderBinding& binding, D3D12_SHADER_VISIBILITY stage) {
    if (range.RangeType != binding.type || range.RegisterSpace != binding.space) return;
    UINT64 first = std::max(range.BaseShaderRegister, binding.first);
    UINT64 end =
        std::min(UINT64(range.BaseShaderRegister) + range.NumDescriptors, UINT64(binding.last) + 1);
    if (first >= end) return;
    use.declared = true;

    // A shader may index only part of an array, and volatile descriptors that it leaves alone can
    // hold anything.
    bool is_static = !(range.Flags & D3D12_DESCRIPTOR_RANGE_FLAG_DESCRIPTORS_VOLATILE);
    bool is_array = binding.first != binding.last;
    if (range.NumDescriptors == unbounded_count || binding.last == unbounded_count ||
        (is_array && !is_static))
        return;
    UINT offset = range.OffsetInDescriptorsFromTableStart + UINT(first - range.BaseShaderRegister);
    use.accesses.push_back(
        {range.RangeType, offset, UINT(end - first), state_for(range.RangeType, stage), is_static});
}

// A compute shader goes by the stage ALL: it sees every parameter.
void add_shader(Pipeline& pipeline, const D3D12_SHADER_BYTECODE& shader,
                D3D12_SHADER_VISIBILITY stage) {
    if (!pipeline.root_signature) return;
    const auto& parameters = pipeline.root_signature->parameters;
    pipeline.uses.resize(parameters.size());
    for (const ShaderBinding& binding : declared_bindings(shader))
        for (size_t i = 0; i < parameters.size(); ++i) {
            auto visibility = parameters[i].visibility;
            if (visibility != stage && visibility != D3D12_SHADER_VISIBILITY_ALL &&
                stage != D3D12_SHADER_VISIBILITY_ALL)
                continue;
            for (auto& range : parameters[i].ranges)
                add_access(pipeline.uses[i], range, binding, stage);
        }
}

bool changes_stencil(const D3D12_DEPTH_STENCILOP_DESC& face) {
    return face.StencilFailOp != D3D12_STENCIL_OP_KEEP ||
           face.StencilDepthFailOp != D3D12_STENCIL_OP_KEEP ||
           face.StencilPassOp != D3D12_STENCIL_OP_KEEP;
}

Ref<Pipeline> describe(const D3D12_GRAPHICS_PIPELINE_STATE_DESC& desc) {
    auto pipeline = std::make_shared<Pipeline>();
    pipeline->root_signature = find<RootSignature>(desc.pRootSignature);
    add_shader(*pipeline, desc.VS, D3D12_SHADER_VISIBILITY_VERTEX);
    add_shader(*pipeline, desc.HS, D3D12_SHADER_VISIBILITY_HULL);
    add_shader(*pipeline, desc.DS, D3D12_SHADER_VISIBILITY_DOMAIN);
    add_shader(*pipeline, desc.GS, D3D12_SHADER_VISIBILITY_GEOMETRY);
    add_shader(*pipeline, desc.PS, D3D12_SHADER_VISIBILITY_PIXEL);
    for (UINT i = 0; i < desc.InputLayout.NumElements; ++i)
        pipeline->vertex_slots |= 1u << desc.InputLayout.pInputElementDescs[i].InputSlot % 32;

    const D3D12_DEPTH_STENCIL_DESC& depth = desc.DepthStencilState;
    bool has_depth = desc.DSVFormat != DXGI_FORMAT_UNKNOWN;
    pipeline->tests_plane[0] = has_depth && depth.DepthEnable;
    pipeline->tests_plane[1] = has_depth && depth.StencilEnable;
    pipeline->writes_plane[0] = depth.DepthWriteMask == D3D12_DEPTH_WRITE_MASK_ALL;
    pipeline->writes_plane[1] = depth.StencilWriteMask && (changes_stencil(depth.FrontFace) ||
                                                           changes_stencil(depth.BackFace));
    pipeline->rasterises =
        desc.PS.BytecodeLength || pipeline->tests_plane[0] || pipeline->tests_plane[1];
    pipeline->topology = desc.PrimitiveTopologyType;
    pipeline->target_formats.assign(desc.RTVFormats,
                                    desc.RTVFormats + std::min(desc.NumRenderTargets, 8u));
    pipeline->depth_format = desc.DSVFormat;
    pipeline->samples = desc.SampleDesc.Count;
    return pipeline;
}

Ref<Pipeline> describe(const D3D12_COMPUTE_PIPELINE_STATE_DESC& desc) {
    auto pipeline = std::make_shared<Pipeline>();
    pipeline->compute = true;
    pipeline->root_signature = find<RootSignature>(desc.pRootSignature);
    add_shader(*pipeline, desc.CS, D3D12_SHADER_VISIBILITY_ALL);
    return pipeline;
}

// Each subobject of a stream is a type tag and then its value, padded to pointer size. Null for an
// unknown tag.
Ref<Pipeline> describe(const D3D12_PIPELINE_STATE_STREAM_DESC& stream) {
    D3D12_GRAPHICS_PIPELINE_STATE_DESC desc{};
    D3D12_SHADER_BYTECODE compute_shader{};
    D3D12_RT_FORMAT_ARRAY targets{};
    D3D12_VIEW_INSTANCING_DESC view_instancing;
    desc.SampleDesc.Count = 1;
    desc.DepthStencilState.DepthEnable = TRUE;
    desc.DepthStencilState.DepthWriteMask = D3D12_DEPTH_WRITE_MASK_ALL;

    auto at = static_cast<const BYTE*>(stream.pPipelineStateSubobjectStream);
    auto end = at + stream.SizeInBytes;
    auto read = [&]<class T>(T& value) {
        struct alignas(void*) Subobject {
            UINT type;
            T value;
        };
        value = reinterpret_cast<const Subobject*>(at)->value;
        at += sizeof(Subobject);
    };
    while (at < end) {
#define TAG(name) D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_##name
        switch (*reinterpret_cast<const UINT*>(at)) {
            case TAG(ROOT_SIGNATURE): read(desc.pRootSignature); break;
            case TAG(VS): read(desc.VS); break;
            case TAG(PS): read(desc.PS); break;
            case TAG(DS): read(desc.DS); break;
            case TAG(HS): read(desc.HS); break;
            case TAG(GS): read(desc.GS); break;
            case TAG(CS): read(compute_shader); break;
            case TAG(STREAM_OUTPUT): read(desc.StreamOutput); break;
            case TAG(BLEND): read(desc.BlendState); break;
            case TAG(SAMPLE_MASK): read(desc.SampleMask); break;
            case TAG(RASTERIZER): read(desc.RasterizerState); break;
            case TAG(DEPTH_STENCIL): read(desc.DepthStencilState); break;
            case TAG(INPUT_LAYOUT): read(desc.InputLayout); break;
            case TAG(IB_STRIP_CUT_VALUE): read(desc.IBStripCutValue); break;
            case TAG(PRIMITIVE_TOPOLOGY): read(desc.PrimitiveTopologyType); break;
            case TAG(RENDER_TARGET_FORMATS): read(targets); break;
            case TAG(DEPTH_STENCIL_FORMAT): read(desc.DSVFormat); break;
            case TAG(SAMPLE_DESC): read(desc.SampleDesc); break;
            case TAG(NODE_MASK): read(desc.NodeMask); break;
            case TAG(CACHED_PSO): read(desc.CachedPSO); break;
            case TAG(FLAGS): read(desc.Flags); break;
            case TAG(VIEW_INSTANCING): read(view_instancing); break;
            case TAG(DEPTH_STENCIL1): {
                D3D12_DEPTH_STENCIL_DESC1 extended;  // only appends a member
                read(extended);
                memcpy(&desc.DepthStencilState, &extended, sizeof desc.DepthStencilState);
                break;
            }
            default: return nullptr;
        }
#undef TAG
    }
    if (compute_shader.BytecodeLength)
        return describe(
            D3D12_COMPUTE_PIPELINE_STATE_DESC{desc.pRootSignature, compute_shader, 0, {}, {}});
    desc.NumRenderTargets = targets.NumRenderTargets;
    std::ranges::copy(targets.RTFormats, desc.RTVFormats);
    return describe(desc);
}

template <class Desc, class Method>
HRESULT create_pipeline(DeviceSelf* self, Method method, const Desc* desc, REFIID iid, void** out) {
    return create_object(
        self, out, [&] { return method(self, desc, iid, out); },
        [&](void* pointer) {
            Ref<Object> pipeline = describe(*desc);
            track(pointer, pipeline ? pipeline : std::make_shared<Object>("pipeline"), self);
        });
}

HRESULT WINAPI CreateGraphicsPipelineState(DeviceSelf* self,
                                           const D3D12_GRAPHICS_PIPELINE_STATE_DESC* desc,
                                           REFIID iid, void** out) {
    return create_pipeline(self, real_pipelines.CreateGraphicsPipelineState, desc, iid, out);
}

HRESULT WINAPI CreateComputePipelineState(DeviceSelf* self,
                                          const D3D12_COMPUTE_PIPELINE_STATE_DESC* desc, REFIID iid,
                                          void** out) {
    return create_pipeline(self, real_pipelines.CreateComputePipelineState, desc, iid, out);
}

HRESULT WINAPI CreatePipelineState(DeviceSelf* self, const D3D12_PIPELINE_STATE_STREAM_DESC* desc,
                                   REFIID iid, void** out) {
    return create_pipeline(self, real_pipelines.CreatePipelineState, desc, iid, out);
}

HRESULT WINAPI CreateCommandSignature(DeviceSelf* self, const D3D12_COMMAND_SIGNATURE_DESC* desc,
                                      ID3D12RootSignature* root, REFIID iid, void** out) {
    return create_object(
        self, out,
        [&] { return real_pipelines.CreateCommandSignature(self, desc, root, iid, out); },
        [&](void* pointer) {
            auto signature = std::make_shared<CommandSignature>();
            for (UINT i = 0; i < desc->NumArgumentDescs; ++i) {
                const D3D12_INDIRECT_ARGUMENT_DESC& argument = desc->pArgumentDescs[i];
                switch (argument.Type) {
                    case D3D12_INDIRECT_ARGUMENT_TYPE_VERTEX_BUFFER_VIEW:
                        signature->vertex_slots |= 1u << argument.VertexBuffer.Slot % 32;
                        break;
                    case D3D12_INDIRECT_ARGUMENT_TYPE_INDEX_BUFFER_VIEW:
                        signature->sets_index_buffer = true;
                        break;
                    case D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT:
                    case D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT_BUFFER_VIEW:
                    case D3D12_INDIRECT_ARGUMENT_TYPE_SHADER_RESOURCE_VIEW:
                    case D3D12_INDIRECT_ARGUMENT_TYPE_UNORDERED_ACCESS_VIEW:  // all four begin with
                                                                              // the index
                        signature->root_parameters.push_back(argument.Constant.RootParameterIndex);
                        break;
                    default: signature->action = argument.Type;
                }
            }
            track(pointer, signature, self);
        });
}

}  // namespace

void hook_pipelines(void* device) {
    auto& vtable = vtable_of<ID3D12Device10Vtbl>(device);
    REFEREE_HOOK(vtable, real_pipelines, CreateRootSignature);
    REFEREE_HOOK(vtable, real_pipelines, CreateGraphicsPipelineState);
    REFEREE_HOOK(vtable, real_pipelines, CreateComputePipelineState);
    REFEREE_HOOK(vtable, real_pipelines, CreateCommandSignature);
    if (supports(device, IID_ID3D12Device2))
        REFEREE_HOOK(vtable, real_pipelines, CreatePipelineState);
}

}  // namespace referee
