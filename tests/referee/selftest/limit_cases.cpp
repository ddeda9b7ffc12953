#include "cases.h"

std::vector<Case> limit_cases() {
    return {
        {"ALIGN-PITCH", "a tight row pitch",
         [](Scene& s, bool wrong) {
             s.upload_to(s, s.texture(STATE(COPY_DEST)), wrong ? 64 : 256);
         }},
        {"ALIGN-PLACEMENT", "footprint offset",
         [](Scene& s, bool wrong) {
             s.upload_to(s, s.texture(STATE(COPY_DEST)), 256, wrong ? 256 : 512);
         }},
        {"ALIGN-CBV", "view size",
         [](Scene& s, bool wrong) {
             D3D12_CONSTANT_BUFFER_VIEW_DESC desc{s.upload->GetGPUVirtualAddress(),
                                                  wrong ? 64u : 256u};
             s.device->CreateConstantBufferView(&desc, s.staging.cpu(0));
         }},
        {"ALIGN-CBV", "root address",
         [](Scene& s, bool wrong) {
             s.bind(), s.list->SetGraphicsRootConstantBufferView(
                           1, s.upload->GetGPUVirtualAddress() + (wrong ? 64 : 256));
         }},
        {"COPY-BOUNDS", "buffer",
         [](Scene& s, bool wrong) {
             s.list->CopyBufferRegion(s.buffer().Get(), wrong, s.upload.Get(), 0, 8192);
         }},
        {"COPY-BOUNDS", "texture region",
         [](Scene& s, bool wrong) { s.upload_to(s, s.texture(STATE(COPY_DEST)), 256, 0, wrong); }},
        {"COPY-BOUNDS", "footprint past the buffer",
         [](Scene& s, bool wrong) {
             s.upload_to(s, s.texture(STATE(COPY_DEST)), 256, wrong ? 4608 : 4096);
         }},
        {"COPY-BOUNDS", "whole resources",
         [](Scene& s, bool wrong) {
             auto dest = s.create(Scene::texture_desc({}, FORMAT(R8G8B8A8_UNORM), wrong ? 32 : 16),
                                  STATE(COMMON));
             s.list->CopyResource(dest.Get(), s.texture(STATE(COMMON)).Get());
         }},
        {"RES-BLOCK-SIZE", "top level",
         [](Scene& s, bool wrong) {
             s.create(Scene::texture_desc({}, FORMAT(BC1_UNORM), wrong ? 18 : 20), STATE(COMMON));
         }},
        {"RES-BLOCK-SIZE", "a 2x2 mip is a whole block",
         [](Scene& s, bool wrong) {
             auto t = s.create(Scene::texture_desc({}, FORMAT(BC1_UNORM), 16, 5), STATE(COPY_DEST));
             D3D12_TEXTURE_COPY_LOCATION dest{t.Get()};
             D3D12_TEXTURE_COPY_LOCATION source{s.upload.Get(),
                                                D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
             dest.SubresourceIndex = 3;
             source.PlacedFootprint = {
                 0, {FORMAT(BC1_UNORM), wrong ? 2u : 4u, wrong ? 2u : 4u, 1, 256}};
             s.list->CopyTextureRegion(&dest, 0, 0, 0, &source, nullptr);
         }},
        {"RES-CLEAR-VALUE", "on a plain texture",
         [](Scene& s, bool wrong) {
             D3D12_CLEAR_VALUE clear{FORMAT(R8G8B8A8_UNORM)};
             s.create(Scene::texture_desc(wrong ? FLAG(NONE) : FLAG(ALLOW_RENDER_TARGET)),
                      STATE(COMMON), D3D12_HEAP_TYPE_DEFAULT, &clear);
         }},
        {"RES-SUBRESOURCE", "index past the last",
         [](Scene& s, bool wrong) {
             s.barrier(s.target, STATE(RENDER_TARGET), STATE(COMMON), wrong);
         }},
        {"LIMIT-ROOT-SIZE", "65 DWORDs", [](Scene& s, bool wrong) { s.make_root(59 + wrong); },
         "actual 65"},
        {"LIMIT-SAMPLERS", "2049 samplers",
         [](Scene& s, bool wrong) {
             s.make_heap(D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, 2048 + wrong, true);
         }},
        {"DESC-COPY-SOURCE", "copy from a shader-visible heap",
         [](Scene& s, bool wrong) {
             s.device->CreateShaderResourceView(s.image.Get(), nullptr, s.staging.cpu(0));
             s.device->CopyDescriptorsSimple(1, s.views.cpu(2),
                                             (wrong ? s.views : s.staging).cpu(0), view_heap_type);
         }},
        {"DESC-RANGE", "one past the end",
         [](Scene& s, bool wrong) { s.sample(s.image, 3 + wrong); }},
        {"DESC-RANGE", "a table at the end",
         [](Scene& s, bool wrong) {
             auto code = compile(
                 "Texture2D t : register(t1); float4 ps() : SV_Target { return t.Load(0); }", "ps",
                 "ps_5_0");
             s.pipeline = s.make_pipeline(
                 [&](auto& desc) { desc.PS = {code->GetBufferPointer(), code->GetBufferSize()}; });
             s.sample(s.image, 3), s.bind();
             s.list->SetGraphicsRootDescriptorTable(0, s.views.gpu(wrong ? 3 : 2));
             s.list->DrawInstanced(3, 1, 0, 0);
         }},
        omission("DESC-HEAP", "heaps never set", Part::heaps),
        {"DESC-HEAP", "heap changed after the table",
         [](Scene& s, bool wrong) {
             Heap other = s.make_heap(view_heap_type, 4, true);
             s.bind(), s.list->SetDescriptorHeaps(1, (wrong ? other : s.views).heap.GetAddressOf());
             s.list->DrawInstanced(3, 1, 0, 0), s.flush();
         }},
        {"DESC-TYPE", "a CBV where an SRV belongs",
         [](Scene& s, bool wrong) {
             D3D12_CONSTANT_BUFFER_VIEW_DESC desc{s.upload->GetGPUVirtualAddress(), 256};
             s.device->CreateConstantBufferView(&desc, s.views.cpu(wrong ? 0 : 2)), s.draw();
         }},
        {"DESC-STATIC", "written after recording",
         [](Scene& s, bool wrong) {
             s.root = s.make_root(1, wrong), s.pipeline = s.make_pipeline();
             s.draw(), s.sample(s.texture(STATE(COMMON)));
         }},
        {"UAV-SRGB", "view",
         [](Scene& s, bool wrong) {
             auto t = s.create(
                 Scene::texture_desc(FLAG(ALLOW_UNORDERED_ACCESS), FORMAT(R8G8B8A8_TYPELESS)),
                 STATE(COMMON));
             D3D12_UNORDERED_ACCESS_VIEW_DESC desc{
                 wrong ? FORMAT(R8G8B8A8_UNORM_SRGB) : FORMAT(R8G8B8A8_UNORM),
                 D3D12_UAV_DIMENSION_TEXTURE2D};
             s.device->CreateUnorderedAccessView(t.Get(), nullptr, &desc, s.staging.cpu(0));
         }},
        {"VIEW-FLAGS", "an RTV of a plain texture",
         [](Scene& s, bool wrong) { s.render_to(wrong ? s.image : s.target); }},
        {"VIEW-FORMAT", "an SRV in a depth format",
         [](Scene& s, bool wrong) {
             auto t = s.create(Scene::texture_desc(FLAG(ALLOW_DEPTH_STENCIL), FORMAT(R32_TYPELESS)),
                               STATE(DEPTH_WRITE));
             D3D12_SHADER_RESOURCE_VIEW_DESC desc{wrong ? FORMAT(D32_FLOAT) : FORMAT(R32_FLOAT),
                                                  D3D12_SRV_DIMENSION_TEXTURE2D,
                                                  D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
             desc.Texture2D.MipLevels = ~0u;
             s.device->CreateShaderResourceView(t.Get(), &desc, s.staging.cpu(0));
         }},
        {"VIEW-BOUNDS", "a vertex view past its buffer",
         [](Scene& s, bool wrong) {
             D3D12_VERTEX_BUFFER_VIEW view{s.upload->GetGPUVirtualAddress() + (wrong ? 16 : 0),
                                           8192, 16};
             s.list->IASetVertexBuffers(0, 1, &view);
         }},
    };
}
