#include "baselines/d3d12/gpu.h"

#include <cstring>
#include <stdexcept>

#include "base/align.h"
#include "baselines/d3d12/baselines.h"

namespace bench::d3d12 {
namespace {

Resource create_committed(ID3D12Device* device, const D3D12_RESOURCE_DESC& desc,
                          D3D12_HEAP_TYPE type, D3D12_RESOURCE_STATES state,
                          const D3D12_CLEAR_VALUE* clear = nullptr) {
    const D3D12_HEAP_PROPERTIES heap{.Type = type};
    Resource resource;
    check(device->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &desc, state, clear,
                                          IID_PPV_ARGS(&resource)),
          "CreateCommittedResource");
    return resource;
}

D3D12_TEXTURE_COPY_LOCATION in_texture(const Resource& texture, UINT mip) {
    D3D12_TEXTURE_COPY_LOCATION location{texture.Get(), D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    location.SubresourceIndex = mip;
    return location;
}

D3D12_TEXTURE_COPY_LOCATION in_buffer(const Resource& buffer, std::size_t offset, sky::Size size) {
    D3D12_TEXTURE_COPY_LOCATION location{buffer.Get(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
    location.PlacedFootprint = {offset,
                                {color_format, size.width, size.height, 1, row_pitch(size.width)}};
    return location;
}

}  // namespace

Gpu::Gpu(IDXGIAdapter1* adapter) {
    check(D3D12CreateDevice(adapter, D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&device_)),
          "D3D12CreateDevice");
    const D3D12_COMMAND_QUEUE_DESC desc{.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    check(device_->CreateCommandQueue(&desc, IID_PPV_ARGS(&queue_)), "CreateCommandQueue");
}

Resource Gpu::buffer(std::size_t bytes, D3D12_HEAP_TYPE heap, D3D12_RESOURCE_FLAGS flags) const {
    D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON;
    if (heap == D3D12_HEAP_TYPE_UPLOAD) state = D3D12_RESOURCE_STATE_GENERIC_READ;
    if (heap == D3D12_HEAP_TYPE_READBACK) state = D3D12_RESOURCE_STATE_COPY_DEST;
    return create_committed(device(),
                            {D3D12_RESOURCE_DIMENSION_BUFFER,
                             0,
                             bytes,
                             1,
                             1,
                             1,
                             DXGI_FORMAT_UNKNOWN,
                             {1, 0},
                             D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
                             flags},
                            heap, state);
}

Upload Gpu::upload(std::size_t bytes) const {
    const Resource resource = buffer(bytes, D3D12_HEAP_TYPE_UPLOAD);
    const D3D12_RANGE no_reads{};
    void* mapped = nullptr;
    check(resource->Map(0, &no_reads, &mapped), "Map");
    return {resource, static_cast<std::byte*>(mapped), resource->GetGPUVirtualAddress()};
}

Resource Gpu::texture(const TextureSpec& spec) const {
    D3D12_CLEAR_VALUE clear{.Format = spec.format};
    if (spec.format == depth_format) {
        clear.DepthStencil.Depth = 1;
    } else {
        clear.Color[3] = 1;
    }
    const bool target = (spec.flags & (D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET |
                                       D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL)) != 0;
    return create_committed(device(),
                            {D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                             0,
                             spec.size.width,
                             spec.size.height,
                             1,
                             static_cast<UINT16>(spec.mips),
                             spec.format,
                             {1, 0},
                             D3D12_TEXTURE_LAYOUT_UNKNOWN,
                             spec.flags},
                            D3D12_HEAP_TYPE_DEFAULT, spec.state, target ? &clear : nullptr);
}

Descriptors Gpu::descriptors(D3D12_DESCRIPTOR_HEAP_TYPE type, std::size_t count) const {
    const bool visible = type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV ||
                         type == D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER;
    const D3D12_DESCRIPTOR_HEAP_DESC desc{
        type, static_cast<UINT>(count),
        visible ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE : D3D12_DESCRIPTOR_HEAP_FLAG_NONE};
    Descriptors made{.step = device_->GetDescriptorHandleIncrementSize(type)};
    check(device_->CreateDescriptorHeap(&desc, IID_PPV_ARGS(&made.heap)), "CreateDescriptorHeap");
    made.first_cpu = made.heap->GetCPUDescriptorHandleForHeapStart();
    if (visible) made.first_gpu = made.heap->GetGPUDescriptorHandleForHeapStart();
    return made;
}

ComPtr<ID3D12RootSignature> Gpu::root_signature(
    std::span<const D3D12_ROOT_PARAMETER> parameters) const {
    const D3D12_ROOT_SIGNATURE_DESC desc{
        static_cast<UINT>(parameters.size()), parameters.data(), 0, nullptr,
        D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    ComPtr<ID3DBlob> blob;
    check(D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr),
          "D3D12SerializeRootSignature");
    ComPtr<ID3D12RootSignature> signature;
    check(device_->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(),
                                       IID_PPV_ARGS(&signature)),
          "CreateRootSignature");
    return signature;
}

Descriptors Gpu::clamping_sampler(D3D12_FILTER filter) const {
    constexpr auto clamp = D3D12_TEXTURE_ADDRESS_MODE_CLAMP;
    const D3D12_SAMPLER_DESC desc{filter, clamp, clamp, clamp};
    Descriptors sampler = descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, 1);
    device_->CreateSampler(&desc, sampler.cpu());
    return sampler;
}

ComPtr<ID3D12PipelineState> Gpu::pipeline(const D3D12_GRAPHICS_PIPELINE_STATE_DESC& desc) const {
    ComPtr<ID3D12PipelineState> state;
    check(device_->CreateGraphicsPipelineState(&desc, IID_PPV_ARGS(&state)),
          "CreateGraphicsPipelineState");
    return state;
}

ComPtr<ID3D12PipelineState> Gpu::kernel(ID3D12RootSignature* signature,
                                        std::string_view hlsl) const {
    const Bytes code = compile_hlsl(hlsl, "cs", "cs_5_0");
    const D3D12_COMPUTE_PIPELINE_STATE_DESC desc{signature, {code.data(), code.size()}};
    ComPtr<ID3D12PipelineState> state;
    check(device_->CreateComputePipelineState(&desc, IID_PPV_ARGS(&state)),
          "CreateComputePipelineState");
    return state;
}

Commands::Commands(const Gpu& gpu) : gpu_(gpu) {
    constexpr auto type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    ID3D12Device* device = gpu.device();
    check(device->CreateCommandAllocator(type, IID_PPV_ARGS(&allocator_)),
          "CreateCommandAllocator");
    check(device->CreateCommandList(0, type, allocator_.Get(), nullptr, IID_PPV_ARGS(&list_)),
          "CreateCommandList");
    check(list_->Close(), "Close");
    check(device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence_)), "CreateFence");
    event_ = CreateEventW(nullptr, FALSE, FALSE, nullptr);
}

Commands::~Commands() { CloseHandle(event_); }

void Commands::begin() {
    check(allocator_->Reset(), "Reset");
    check(list_->Reset(allocator_.Get(), nullptr), "Reset");
}

void Commands::submit() {
    check(list_->Close(), "Close");
    ID3D12CommandList* list = list_.Get();
    gpu_.queue()->ExecuteCommandLists(1, &list);
    signal();
}

void Commands::signal() { check(gpu_.queue()->Signal(fence_.Get(), ++submitted_), "Signal"); }

void Commands::wait() {
    constexpr DWORD patience_ms = 120'000;
    if (fence_->GetCompletedValue() >= submitted_) return;
    check(fence_->SetEventOnCompletion(submitted_, event_), "SetEventOnCompletion");
    if (WaitForSingleObject(event_, patience_ms) != WAIT_OBJECT_0)
        throw std::runtime_error("The GPU did not finish the baseline.");
}

void Commands::transition(const Resource& resource, D3D12_RESOURCE_STATES before,
                          D3D12_RESOURCE_STATES after, UINT subresource) {
    const D3D12_RESOURCE_BARRIER barrier = transition_of(resource, before, after, subresource);
    if (before != after) list_->ResourceBarrier(1, &barrier);
}

void Commands::cover(sky::Size size) {
    const D3D12_VIEWPORT viewport{
        0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    const D3D12_RECT scissor{0, 0, static_cast<LONG>(size.width), static_cast<LONG>(size.height)};
    list_->RSSetViewports(1, &viewport);
    list_->RSSetScissorRects(1, &scissor);
}

void Commands::fill(const Resource& texture, sky::Size size, const void* texels,
                    const Upload& staging, std::size_t offset, std::uint32_t y) {
    copy_rows(staging.cpu + offset, row_pitch(size.width), texels, packed_pitch(size), size);
    const D3D12_TEXTURE_COPY_LOCATION source = in_buffer(staging.resource, offset, size);
    const D3D12_TEXTURE_COPY_LOCATION target = in_texture(texture, 0);
    list_->CopyTextureRegion(&target, 0, y, 0, &source, nullptr);
}

void Commands::initialise(const Resource& texture, const Picture& picture,
                          D3D12_RESOURCE_STATES state) {
    const Upload staging = gpu_.upload(staged_bytes(picture.size));
    begin();
    fill(texture, picture.size, picture.texels.data(), staging);
    transition(texture, D3D12_RESOURCE_STATE_COPY_DEST, state);
    submit();
    wait();
}

void Commands::copy_out(const Resource& texture, sky::Size size, const Resource& buffer, UINT mip) {
    const D3D12_TEXTURE_COPY_LOCATION source = in_texture(texture, mip);
    const D3D12_TEXTURE_COPY_LOCATION target = in_buffer(buffer, 0, size);
    list_->CopyTextureRegion(&target, 0, 0, 0, &source, nullptr);
}

std::uint64_t Commands::hash_texture(const Resource& texture, sky::Size size,
                                     D3D12_RESOURCE_STATES state, UINT mip) {
    const Resource readback = gpu_.buffer(staged_bytes(size), D3D12_HEAP_TYPE_READBACK);
    begin();
    transition(texture, state, D3D12_RESOURCE_STATE_COPY_SOURCE, mip);
    copy_out(texture, size, readback, mip);
    transition(texture, D3D12_RESOURCE_STATE_COPY_SOURCE, state, mip);
    submit();
    wait();
    return hash_of(pack_rows(map_for_reading(readback), row_pitch(size.width), size));
}

std::uint64_t Commands::hash_buffer(const Resource& buffer, std::size_t bytes) {
    const Resource readback = gpu_.buffer(bytes, D3D12_HEAP_TYPE_READBACK);
    begin();
    list_->CopyBufferRegion(readback.Get(), 0, buffer.Get(), 0, bytes);
    submit();
    wait();
    return hash_of({map_for_reading(readback), bytes});
}

std::uint32_t row_pitch(std::uint32_t width) {
    return sky::align_up(width * 4, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT);
}

std::size_t staged_bytes(sky::Size size) {
    return sky::align_up(std::size_t{row_pitch(size.width)} * size.height,
                         D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT);
}

const std::byte* map_for_reading(const Resource& buffer) {
    void* mapped = nullptr;
    check(buffer->Map(0, nullptr, &mapped), "Map");
    return static_cast<const std::byte*>(mapped);
}

D3D12_ROOT_PARAMETER table_parameter(const D3D12_DESCRIPTOR_RANGE& range,
                                     D3D12_SHADER_VISIBILITY visibility) {
    D3D12_ROOT_PARAMETER parameter{D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE};
    parameter.DescriptorTable = {1, &range};
    parameter.ShaderVisibility = visibility;
    return parameter;
}

D3D12_RESOURCE_BARRIER transition_of(const Resource& resource, D3D12_RESOURCE_STATES before,
                                     D3D12_RESOURCE_STATES after, UINT subresource) {
    D3D12_RESOURCE_BARRIER barrier{.Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION};
    barrier.Transition = {resource.Get(), subresource, before, after};
    return barrier;
}

D3D12_GRAPHICS_PIPELINE_STATE_DESC plain_pipeline(ID3D12RootSignature* signature,
                                                  std::span<const std::byte> vertex_shader,
                                                  std::span<const std::byte> pixel_shader) {
    D3D12_GRAPHICS_PIPELINE_STATE_DESC desc{};
    desc.pRootSignature = signature;
    desc.VS = {vertex_shader.data(), vertex_shader.size()};
    desc.PS = {pixel_shader.data(), pixel_shader.size()};
    desc.BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL;
    desc.SampleMask = UINT_MAX;
    desc.RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                            .CullMode = D3D12_CULL_MODE_NONE,
                            .DepthClipEnable = TRUE};
    desc.PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE;
    desc.NumRenderTargets = 1;
    desc.RTVFormats[0] = color_format;
    desc.SampleDesc = {1, 0};
    return desc;
}

}  // namespace bench::d3d12

std::unique_ptr<bench::Baselines> bench::make_d3d12_baselines(std::string_view adapter) {
    return std::make_unique<d3d12::HandWritten>(adapter);
}
