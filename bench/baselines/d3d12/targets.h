#pragma once

#include "baselines/d3d12/gpu.h"

namespace bench::d3d12 {

/// A colour and a depth target, with their views.
class Targets {
public:
    Targets(const Gpu& gpu, sky::Size size)
        : color_view_(gpu.descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1)),
          depth_view_(gpu.descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_DSV, 1)) {
        resize(gpu, size);
    }

    /// The GPU must be done with them.
    void resize(const Gpu& gpu, sky::Size size) {
        size_ = size;
        color_ = gpu.texture(
            {size, D3D12_RESOURCE_STATE_RENDER_TARGET, D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET});
        depth_ = gpu.texture({size, D3D12_RESOURCE_STATE_DEPTH_WRITE,
                              D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL, depth_format});
        gpu.device()->CreateRenderTargetView(color_.Get(), nullptr, color_view_.cpu());
        gpu.device()->CreateDepthStencilView(depth_.Get(), nullptr, depth_view_.cpu());
    }

    /// Binds and clears them.
    void begin_pass(Commands& commands) const {
        commands->OMSetRenderTargets(1, &color_view_.first_cpu, FALSE, &depth_view_.first_cpu);
        commands->ClearRenderTargetView(color_view_.cpu(), black.data(), 0, nullptr);
        commands->ClearDepthStencilView(depth_view_.cpu(), D3D12_CLEAR_FLAG_DEPTH, 1, 0, 0,
                                        nullptr);
        commands.cover(size_);
    }

    [[nodiscard]] std::uint64_t hash(Commands& commands) const {
        return commands.hash_texture(color_, size_, D3D12_RESOURCE_STATE_RENDER_TARGET);
    }

private:
    Descriptors color_view_;
    Descriptors depth_view_;
    sky::Size size_;
    Resource color_;
    Resource depth_;
};

}  // namespace bench::d3d12
