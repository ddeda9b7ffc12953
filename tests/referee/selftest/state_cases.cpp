#include "cases.h"

std::vector<Case> state_cases() {
    return {
        {"STATE-BEFORE", "one mip was moved alone",
         [](Scene& s, bool wrong) {
             auto t =
                 s.create(Scene::texture_desc({}, FORMAT(R8G8B8A8_UNORM), 16, 3), STATE(COPY_DEST));
             s.barrier(t, STATE(COPY_DEST), STATE(COPY_SOURCE), 1);
             if (!wrong) s.barrier(t, STATE(COPY_SOURCE), STATE(COPY_DEST), 1);
             s.barrier(t, STATE(COPY_DEST), STATE(PIXEL_SHADER_RESOURCE));
         },
         "subresource 1"},
        {"STATE-BEFORE", "execution order counts, not recording order",
         [](Scene& s, bool wrong) {
             Engine other(s.device, D3D12_COMMAND_LIST_TYPE_DIRECT);
             s.barrier(s.target, STATE(COPY_SOURCE), STATE(COPY_DEST));
             other.barrier(s.target, STATE(RENDER_TARGET), STATE(COPY_SOURCE));
             if (!wrong) other.flush();
             s.flush();
         },
         "\"named"},
        {"STATE-BEFORE", "a Wait submitted before its Signal",
         [](Scene& s, bool wrong) {
             Engine other(s.device, D3D12_COMMAND_LIST_TYPE_DIRECT);
             s.barrier(s.target, STATE(COPY_SOURCE), STATE(RENDER_TARGET));
             other.barrier(s.target, STATE(RENDER_TARGET), STATE(COPY_SOURCE));
             if (!wrong) s.queue->Wait(other.fence.Get(), 1);
             s.submit(), other.flush(), s.wait(), s.reopen();
         }},
        {"STATE-BEFORE", "a promoted write state stays",
         [](Scene& s, bool wrong) {
             auto t = s.texture(STATE(COMMON));
             s.upload_to(s, t), s.flush();
             s.barrier(t, wrong ? STATE(COMMON) : STATE(COPY_DEST), STATE(PIXEL_SHADER_RESOURCE));
         }},
        {"STATE-USE", "a promoted read state decays",
         [](Scene& s, bool wrong) {
             auto t = s.texture(STATE(COMMON));
             s.sample(t), s.draw();
             if (!wrong) s.flush();
             s.upload_to(s, t);
         },
         "promoted"},
        {"STATE-USE", "a buffer decays between submissions",
         [](Scene& s, bool wrong) {
             s.vertices = s.buffer();
             s.list->CopyBufferRegion(s.vertices.Get(), 0, s.upload.Get(), 0, 48);
             if (!wrong) s.flush();
             s.draw();
         },
         "vertex buffer"},
        {"STATE-USE", "only simultaneous access promotes to a target",
         [](Scene& s, bool wrong) {
             s.render_to(s.texture(STATE(COMMON),
                                   FLAG(ALLOW_RENDER_TARGET) |
                                       (wrong ? FLAG(NONE) : FLAG(ALLOW_SIMULTANEOUS_ACCESS))));
             s.clear();
         }},
        {"STATE-USE", "the copy queue leaves COMMON",
         [](Scene& s, bool wrong) {
             Engine copy(s.device, copy_type);
             auto t = s.texture(STATE(COMMON));
             Engine& uploader = wrong ? s : copy;
             s.upload_to(uploader, t), uploader.flush();
             s.sample(t), s.draw();
         }},
        {"STATE-USE", "render target of a draw",
         [](Scene& s, bool wrong) {
             if (wrong) s.barrier(s.target, STATE(RENDER_TARGET), STATE(COPY_SOURCE));
             s.draw();
         }},
        {"STATE-USE", "depth writes in DEPTH_READ",
         [](Scene& s, bool wrong) {
             auto depth =
                 s.create(Scene::texture_desc(FLAG(ALLOW_DEPTH_STENCIL), FORMAT(D32_FLOAT)),
                          STATE(DEPTH_READ));
             s.use_depth(depth, wrong ? D3D12_DEPTH_WRITE_MASK_ALL : D3D12_DEPTH_WRITE_MASK_ZERO),
                 s.draw();
         }},
        {"STATE-USE", "the shader's stage decides the state",
         [](Scene& s, bool wrong) {
             s.sample(s.texture(wrong ? STATE(NON_PIXEL_SHADER_RESOURCE)
                                      : STATE(PIXEL_SHADER_RESOURCE))),
                 s.draw();
         }},
        {"STATE-USE", "a slot that no shader reads is free",
         [](Scene& s, bool wrong) { s.sample(s.target, wrong ? 0 : 1), s.draw(); }},
        {"STATE-USE", "a mip left as a target after filling the chain",
         [](Scene& s, bool wrong) {
             auto t = s.create(
                 Scene::texture_desc(FLAG(ALLOW_RENDER_TARGET), FORMAT(R8G8B8A8_UNORM), 32, 2),
                 STATE(PIXEL_SHADER_RESOURCE));
             D3D12_RENDER_TARGET_VIEW_DESC second{FORMAT(R8G8B8A8_UNORM),
                                                  D3D12_RTV_DIMENSION_TEXTURE2D};
             second.Texture2D = {1, 0};
             s.device->CreateRenderTargetView(t.Get(), &second, s.rtvs.cpu(0));
             s.barrier(t, STATE(PIXEL_SHADER_RESOURCE), STATE(RENDER_TARGET), 1);
             s.sample(t), s.draw();
             if (!wrong) s.barrier(t, STATE(RENDER_TARGET), STATE(PIXEL_SHADER_RESOURCE), 1);
             s.render_to(s.target), s.draw();
         },
         "subresource 1"},
        {"STATE-USE", "root descriptor",
         [](Scene& s, bool wrong) {
             s.constants = s.buffer();
             s.barrier(s.constants, STATE(COMMON),
                       wrong ? STATE(COPY_DEST) : STATE(VERTEX_AND_CONSTANT_BUFFER));
             s.draw();
         }},
        {"STATE-USE", "index buffer",
         [](Scene& s, bool wrong) {
             auto indices = s.buffer();
             s.barrier(indices, STATE(COMMON),
                       wrong ? STATE(VERTEX_AND_CONSTANT_BUFFER) : STATE(INDEX_BUFFER));
             D3D12_INDEX_BUFFER_VIEW view{indices->GetGPUVirtualAddress(), 6, FORMAT(R16_UINT)};
             s.bind(), s.list->IASetIndexBuffer(&view), s.list->DrawIndexedInstanced(3, 1, 0, 0, 0);
         }},
        {"STATE-USE", "indirect arguments",
         [](Scene& s, bool wrong) {
             D3D12_INDIRECT_ARGUMENT_DESC argument{D3D12_INDIRECT_ARGUMENT_TYPE_DRAW};
             D3D12_COMMAND_SIGNATURE_DESC desc{16, 1, &argument};
             ComPtr<ID3D12CommandSignature> signature;
             MUST(s.device->CreateCommandSignature(&desc, nullptr, IID_PPV_ARGS(&signature)));
             auto arguments = s.buffer();
             s.list->CopyBufferRegion(arguments.Get(), 0, s.upload.Get(), 0, 16);
             if (!wrong) s.barrier(arguments, STATE(COPY_DEST), STATE(INDIRECT_ARGUMENT));
             s.bind(), s.list->ExecuteIndirect(signature.Get(), 1, arguments.Get(), 0, nullptr, 0),
                 s.flush();
         }},
        {"STATE-USE", "resolve",
         [](Scene& s, bool wrong) {
             auto source = s.create(
                 Scene::texture_desc(FLAG(ALLOW_RENDER_TARGET), FORMAT(R8G8B8A8_UNORM), 16, 1, 4),
                 STATE(RESOLVE_SOURCE));
             auto dest = s.texture(wrong ? STATE(COPY_DEST) : STATE(RESOLVE_DEST));
             s.list->ResolveSubresource(dest.Get(), 0, source.Get(), 0, FORMAT(R8G8B8A8_UNORM));
         }},
        {"STATE-USE", "dispatch with a pipeline made from a stream",
         [](Scene& s, bool wrong) {
             auto code = compile(
                 "Texture2D t; RWStructuredBuffer<float4> u; [numthreads(1,1,1)] void cs() { u[0] "
                 "= t.Load(0); }",
                 "cs", "cs_5_0");
             struct {
                 D3D12_PIPELINE_STATE_SUBOBJECT_TYPE root_tag;
                 ID3D12RootSignature* root;
                 D3D12_PIPELINE_STATE_SUBOBJECT_TYPE shader_tag;
                 D3D12_SHADER_BYTECODE shader;
             } stream{D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_ROOT_SIGNATURE,
                      s.root.Get(),
                      D3D12_PIPELINE_STATE_SUBOBJECT_TYPE_CS,
                      {code->GetBufferPointer(), code->GetBufferSize()}};
             D3D12_PIPELINE_STATE_STREAM_DESC desc{sizeof stream, &stream};
             ComPtr<ID3D12Device2> device;
             MUST(s.device->QueryInterface(IID_PPV_ARGS(&device)));
             MUST(device->CreatePipelineState(&desc, IID_PPV_ARGS(&s.pipeline)));
             if (!wrong)
                 s.barrier(s.image, STATE(PIXEL_SHADER_RESOURCE), STATE(NON_PIXEL_SHADER_RESOURCE));
             auto output =
                 s.buffer(STATE(COMMON), D3D12_HEAP_TYPE_DEFAULT, FLAG(ALLOW_UNORDERED_ACCESS));
             s.list->SetDescriptorHeaps(1, s.views.heap.GetAddressOf());
             s.list->SetPipelineState(s.pipeline.Get());
             s.list->SetComputeRootSignature(s.root.Get());
             s.list->SetComputeRootDescriptorTable(0, s.views.gpu(0));
             s.list->SetComputeRootUnorderedAccessView(3, output->GetGPUVirtualAddress());
             s.list->Dispatch(1, 1, 1);
         }},
        {"STATE-SAME", "before equals after",
         [](Scene& s, bool wrong) {
             s.barrier(s.target, STATE(RENDER_TARGET),
                       wrong ? STATE(RENDER_TARGET) : STATE(COMMON));
         }},
        {"STATE-COMBO", "a write state with a read state",
         [](Scene& s, bool wrong) {
             s.barrier(
                 s.target, STATE(RENDER_TARGET),
                 STATE(PIXEL_SHADER_RESOURCE) | (wrong ? STATE(COPY_DEST) : STATE(COPY_SOURCE)));
         }},
        {"STATE-FLAGS", "UNORDERED_ACCESS without the flag",
         [](Scene& s, bool wrong) {
             s.barrier(s.texture(STATE(COMMON), wrong ? FLAG(NONE) : FLAG(ALLOW_UNORDERED_ACCESS)),
                       STATE(COMMON), STATE(UNORDERED_ACCESS));
         }},
        {"STATE-QUEUE", "a pixel shader state on a compute list",
         [](Scene& s, bool wrong) {
             Engine compute(s.device, D3D12_COMMAND_LIST_TYPE_COMPUTE);
             compute.barrier(
                 s.texture(STATE(COMMON)), STATE(COMMON),
                 wrong ? STATE(PIXEL_SHADER_RESOURCE) : STATE(NON_PIXEL_SHADER_RESOURCE));
             compute.flush();
         }},
        {"STATE-QUEUE", "handed to the copy queue outside COMMON",
         [](Scene& s, bool wrong) {
             Engine copy(s.device, copy_type);
             s.barrier(s.image, STATE(PIXEL_SHADER_RESOURCE),
                       wrong ? STATE(COPY_DEST) : STATE(COMMON)),
                 s.flush();
             s.upload_to(copy, s.image), copy.flush();
         }},
        {"STATE-SPLIT", "use inside a split barrier",
         [](Scene& s, bool wrong) {
             s.barrier(s.image, STATE(PIXEL_SHADER_RESOURCE), STATE(COPY_DEST), 0,
                       D3D12_RESOURCE_BARRIER_FLAG_BEGIN_ONLY);
             if (wrong) s.upload_to(s, s.image);
             s.barrier(s.image, STATE(PIXEL_SHADER_RESOURCE), STATE(COPY_DEST), 0,
                       D3D12_RESOURCE_BARRIER_FLAG_END_ONLY);
             s.upload_to(s, s.image);
         }},
        {"STATE-INITIAL", "upload heap",
         [](Scene& s, bool wrong) {
             s.buffer(wrong ? STATE(COPY_SOURCE) : STATE(GENERIC_READ), D3D12_HEAP_TYPE_UPLOAD);
         }},
        {"STATE-INITIAL", "readback heap",
         [](Scene& s, bool wrong) {
             s.buffer(wrong ? STATE(GENERIC_READ) : STATE(COPY_DEST), D3D12_HEAP_TYPE_READBACK);
         }},
        {"STATE-FIXED", "a barrier on an upload buffer",
         [](Scene& s, bool wrong) {
             s.barrier(wrong ? s.upload : s.buffer(), STATE(GENERIC_READ), STATE(COPY_SOURCE));
         }},
    };
}
