#pragma once

#include "baselines/d3d11/gpu.h"

namespace bench::d3d11 {

/// A colour and a depth target, with their views.
class Targets {
public:
    Targets(const Gpu& gpu, sky::Size size)
        : size_(size),
          color_(gpu.texture({size, D3D11_BIND_RENDER_TARGET})),
          color_view_(gpu.target_view(color_)) {
        const Texture depth =
            gpu.texture({.size = size, .bind = D3D11_BIND_DEPTH_STENCIL, .format = depth_format});
        check(gpu.device()->CreateDepthStencilView(depth.Get(), nullptr, &depth_view_),
              "CreateDepthStencilView");
    }

    /// Binds and clears them.
    void begin_pass(const Gpu& gpu) const {
        gpu->OMSetRenderTargets(1, color_view_.GetAddressOf(), depth_view_.Get());
        gpu->ClearRenderTargetView(color_view_.Get(), black.data());
        gpu->ClearDepthStencilView(depth_view_.Get(), D3D11_CLEAR_DEPTH, 1, 0);
        gpu.cover(size_);
    }

    [[nodiscard]] std::uint64_t hash(const Gpu& gpu) const {
        return gpu.hash_texture(color_, size_);
    }

private:
    sky::Size size_;
    Texture color_;
    ComPtr<ID3D11RenderTargetView> color_view_;
    ComPtr<ID3D11DepthStencilView> depth_view_;
};

}  // namespace bench::d3d11
