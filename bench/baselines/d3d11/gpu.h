#pragma once

#include <d3d11_1.h>
#include <skyblue/size.h>

#include <span>

#include "baselines/baselines.h"
#include "baselines/common.h"

namespace bench::d3d11 {

using Buffer = ComPtr<ID3D11Buffer>;
using Texture = ComPtr<ID3D11Texture2D>;

/// A 2D texture.
struct TextureSpec {
    sky::Size size;
    UINT bind = D3D11_BIND_SHADER_RESOURCE;
    D3D11_USAGE usage = D3D11_USAGE_DEFAULT;
    DXGI_FORMAT format = color_format;
    std::uint32_t mips = 1;
    UINT misc = 0;
};

/// A device and its context, with shorthand for making things.
class Gpu {
public:
    explicit Gpu(IDXGIAdapter1* adapter);

    [[nodiscard]] ID3D11Device* device() const { return device_.Get(); }
    ID3D11DeviceContext1* operator->() const { return context_.Get(); }

    /// The CPU may write a dynamic buffer, and read a staging one.
    [[nodiscard]] Buffer buffer(std::size_t bytes, D3D11_USAGE usage, UINT bind,
                                const void* data = nullptr, UINT misc = 0) const;
    /// `texels` are packed, and for a texture of one level.
    [[nodiscard]] Texture texture(const TextureSpec& spec, const void* texels = nullptr) const;
    [[nodiscard]] ComPtr<ID3D11ShaderResourceView> shader_view(
        ID3D11Resource* resource, const D3D11_SHADER_RESOURCE_VIEW_DESC* desc = nullptr) const;
    [[nodiscard]] ComPtr<ID3D11RenderTargetView> target_view(const Texture& texture) const;
    [[nodiscard]] ComPtr<ID3D11VertexShader> vertex_shader(std::span<const std::byte> code) const;
    [[nodiscard]] ComPtr<ID3D11PixelShader> pixel_shader(std::span<const std::byte> code) const;
    /// From the entry `cs`.
    [[nodiscard]] ComPtr<ID3D11ComputeShader> kernel(std::string_view hlsl) const;
    [[nodiscard]] ComPtr<ID3D11UnorderedAccessView> writable_view(
        ID3D11Resource* resource, const D3D11_UNORDERED_ACCESS_VIEW_DESC& desc) const;
    [[nodiscard]] ComPtr<ID3D11SamplerState> clamping_sampler(D3D11_FILTER filter) const;
    [[nodiscard]] ComPtr<ID3D11RasterizerState> two_sided_rasterizer() const;

    [[nodiscard]] D3D11_MAPPED_SUBRESOURCE map(ID3D11Resource* resource, D3D11_MAP how) const;
    /// Replaces what a dynamic buffer holds.
    void rewrite(const Buffer& buffer, const void* data, std::size_t bytes) const;
    /// Sets the viewport.
    void cover(sky::Size size) const;

    /// Hands all calls so far to the GPU.
    void submit() const;
    /// Waits for those.
    void wait() const;
    /// Both, so that what was released is gone.
    void settle() const {
        submit();
        wait();
    }

    /// Reads what a staging resource holds, once the GPU has written it.
    [[nodiscard]] std::vector<std::byte> read(const Texture& staging, sky::Size size) const;
    [[nodiscard]] std::vector<std::byte> read(const Buffer& staging, std::size_t bytes) const;
    /// Reads one level back.
    [[nodiscard]] std::uint64_t hash_texture(const Texture& source, sky::Size size,
                                             UINT mip = 0) const;
    [[nodiscard]] std::uint64_t hash_buffer(const Buffer& source, std::size_t bytes) const;

private:
    ComPtr<ID3D11Device> device_;
    ComPtr<ID3D11DeviceContext1> context_;
    ComPtr<ID3D11Query> done_;
};

/// A run on the immediate context.
class ContextWork : public Work {
public:
    explicit ContextWork(const Gpu& device) : gpu_(device) {}

    /// Takes away what other works have bound.
    void prepare() override { gpu_->ClearState(); }
    void submit() final {
        record();
        gpu_.submit();
    }
    void finish() override { gpu_.wait(); }

protected:
    virtual void record() = 0;

    [[nodiscard]] const Gpu& gpu() const { return gpu_; }

private:
    const Gpu& gpu_;
};

}  // namespace bench::d3d11
