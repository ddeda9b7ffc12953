#include "baselines/d3d11/gpu.h"

#include <cstring>

#include "baselines/d3d11/baselines.h"

namespace bench::d3d11 {
namespace {

UINT cpu_access(D3D11_USAGE usage) {
    if (usage == D3D11_USAGE_DYNAMIC) return D3D11_CPU_ACCESS_WRITE;
    return usage == D3D11_USAGE_STAGING ? UINT{D3D11_CPU_ACCESS_READ} : 0;
}

}  // namespace

Gpu::Gpu(IDXGIAdapter1* adapter) {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    ComPtr<ID3D11DeviceContext> context;
    check(D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_UNKNOWN, nullptr,
                            D3D11_CREATE_DEVICE_SINGLETHREADED, &level, 1, D3D11_SDK_VERSION,
                            &device_, nullptr, &context),
          "D3D11CreateDevice");
    check(context.As(&context_), "QueryInterface", "ID3D11DeviceContext1");
    const D3D11_QUERY_DESC query{D3D11_QUERY_EVENT};
    check(device_->CreateQuery(&query, &done_), "CreateQuery");
}

Buffer Gpu::buffer(std::size_t bytes, D3D11_USAGE usage, UINT bind, const void* data,
                   UINT misc) const {
    const D3D11_BUFFER_DESC desc{static_cast<UINT>(bytes), usage, bind, cpu_access(usage), misc};
    const D3D11_SUBRESOURCE_DATA initial{data};
    Buffer made;
    check(device_->CreateBuffer(&desc, data != nullptr ? &initial : nullptr, &made),
          "CreateBuffer");
    return made;
}

Texture Gpu::texture(const TextureSpec& spec, const void* texels) const {
    const D3D11_TEXTURE2D_DESC desc{
        spec.size.width, spec.size.height,       spec.mips, 1, spec.format, {1, 0}, spec.usage,
        spec.bind,       cpu_access(spec.usage), spec.misc};
    const D3D11_SUBRESOURCE_DATA initial{texels, packed_pitch(spec.size)};
    Texture made;
    check(device_->CreateTexture2D(&desc, texels != nullptr ? &initial : nullptr, &made),
          "CreateTexture2D");
    return made;
}

ComPtr<ID3D11ShaderResourceView> Gpu::shader_view(
    ID3D11Resource* resource, const D3D11_SHADER_RESOURCE_VIEW_DESC* desc) const {
    ComPtr<ID3D11ShaderResourceView> view;
    check(device_->CreateShaderResourceView(resource, desc, &view), "CreateShaderResourceView");
    return view;
}

ComPtr<ID3D11RenderTargetView> Gpu::target_view(const Texture& texture) const {
    ComPtr<ID3D11RenderTargetView> view;
    check(device_->CreateRenderTargetView(texture.Get(), nullptr, &view), "CreateRenderTargetView");
    return view;
}

ComPtr<ID3D11VertexShader> Gpu::vertex_shader(std::span<const std::byte> code) const {
    ComPtr<ID3D11VertexShader> shader;
    check(device_->CreateVertexShader(code.data(), code.size(), nullptr, &shader),
          "CreateVertexShader");
    return shader;
}

ComPtr<ID3D11PixelShader> Gpu::pixel_shader(std::span<const std::byte> code) const {
    ComPtr<ID3D11PixelShader> shader;
    check(device_->CreatePixelShader(code.data(), code.size(), nullptr, &shader),
          "CreatePixelShader");
    return shader;
}

ComPtr<ID3D11ComputeShader> Gpu::kernel(std::string_view hlsl) const {
    const Bytes code = compile_hlsl(hlsl, "cs", "cs_5_0");
    ComPtr<ID3D11ComputeShader> shader;
    check(device_->CreateComputeShader(code.data(), code.size(), nullptr, &shader),
          "CreateComputeShader");
    return shader;
}

ComPtr<ID3D11UnorderedAccessView> Gpu::writable_view(
    ID3D11Resource* resource, const D3D11_UNORDERED_ACCESS_VIEW_DESC& desc) const {
    ComPtr<ID3D11UnorderedAccessView> view;
    check(device_->CreateUnorderedAccessView(resource, &desc, &view), "CreateUnorderedAccessView");
    return view;
}

ComPtr<ID3D11SamplerState> Gpu::clamping_sampler(D3D11_FILTER filter) const {
    constexpr auto clamp = D3D11_TEXTURE_ADDRESS_CLAMP;
    const D3D11_SAMPLER_DESC desc{.Filter = filter,
                                  .AddressU = clamp,
                                  .AddressV = clamp,
                                  .AddressW = clamp,
                                  .ComparisonFunc = D3D11_COMPARISON_NEVER};
    ComPtr<ID3D11SamplerState> state;
    check(device_->CreateSamplerState(&desc, &state), "CreateSamplerState");
    return state;
}

ComPtr<ID3D11RasterizerState> Gpu::two_sided_rasterizer() const {
    const D3D11_RASTERIZER_DESC desc{
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .DepthClipEnable = TRUE};
    ComPtr<ID3D11RasterizerState> state;
    check(device_->CreateRasterizerState(&desc, &state), "CreateRasterizerState");
    return state;
}

D3D11_MAPPED_SUBRESOURCE Gpu::map(ID3D11Resource* resource, D3D11_MAP how) const {
    D3D11_MAPPED_SUBRESOURCE mapped{};
    check(context_->Map(resource, 0, how, 0, &mapped), "Map");
    return mapped;
}

void Gpu::rewrite(const Buffer& buffer, const void* data, std::size_t bytes) const {
    std::memcpy(map(buffer.Get(), D3D11_MAP_WRITE_DISCARD).pData, data, bytes);
    context_->Unmap(buffer.Get(), 0);
}

void Gpu::cover(sky::Size size) const {
    const D3D11_VIEWPORT viewport{
        0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    context_->RSSetViewports(1, &viewport);
}

void Gpu::submit() const {
    context_->End(done_.Get());
    context_->Flush();
}

void Gpu::wait() const {
    HRESULT result = S_FALSE;
    while ((result = context_->GetData(done_.Get(), nullptr, 0, 0)) == S_FALSE) SwitchToThread();
    check(result, "GetData");
}

std::vector<std::byte> Gpu::read(const Texture& staging, sky::Size size) const {
    const D3D11_MAPPED_SUBRESOURCE mapped = map(staging.Get(), D3D11_MAP_READ);
    std::vector<std::byte> texels = pack_rows(mapped.pData, mapped.RowPitch, size);
    context_->Unmap(staging.Get(), 0);
    return texels;
}

std::vector<std::byte> Gpu::read(const Buffer& staging, std::size_t bytes) const {
    const auto* mapped = static_cast<const std::byte*>(map(staging.Get(), D3D11_MAP_READ).pData);
    std::vector<std::byte> data(mapped, mapped + bytes);
    context_->Unmap(staging.Get(), 0);
    return data;
}

std::uint64_t Gpu::hash_texture(const Texture& source, sky::Size size, UINT mip) const {
    const Texture staging = texture({size, 0, D3D11_USAGE_STAGING});
    context_->CopySubresourceRegion(staging.Get(), 0, 0, 0, 0, source.Get(), mip, nullptr);
    return hash_of(read(staging, size));
}

std::uint64_t Gpu::hash_buffer(const Buffer& source, std::size_t bytes) const {
    const Buffer staging = buffer(bytes, D3D11_USAGE_STAGING, 0);
    context_->CopyResource(staging.Get(), source.Get());
    return hash_of(read(staging, bytes));
}

}  // namespace bench::d3d11

std::unique_ptr<bench::Baselines> bench::make_d3d11_baselines(std::string_view adapter) {
    return std::make_unique<d3d11::HandWritten>(adapter);
}
