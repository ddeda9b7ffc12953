// Passes and dispatches that depend on each other, and the first frame.
#include "base/align.h"
#include "baselines/d3d11/baselines.h"

namespace bench::d3d11 {
namespace {

class Chain final : public ContextWork {
public:
    Chain(const Gpu& device, std::uint32_t count) : ContextWork(device) {
        for (std::uint32_t i = 0; i <= count; ++i) {
            last_ =
                device.texture({chain_size, D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE});
            targets_.push_back(device.target_view(last_));
            sources_.push_back(device.shader_view(last_.Get()));
        }
    }

    Digest result() override { return gpu().hash_texture(last_, chain_size); }

private:
    void record() override {
        const Gpu& context = gpu();
        context->ClearRenderTargetView(targets_[0].Get(), black.data());
        context.cover(chain_size);
        context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        context->VSSetShader(vertex_shader_.Get(), nullptr, 0);
        context->PSSetShader(pixel_shader_.Get(), nullptr, 0);
        for (std::size_t i = 1; i < targets_.size(); ++i) {
            context->OMSetRenderTargets(1, targets_[i].GetAddressOf(), nullptr);
            context->PSSetShaderResources(0, 1, sources_[i - 1].GetAddressOf());
            context->Draw(3, 0);
        }
    }

    ComPtr<ID3D11VertexShader> vertex_shader_ =
        gpu().vertex_shader(compile_hlsl(chain_hlsl, "vs", "vs_5_0"));
    ComPtr<ID3D11PixelShader> pixel_shader_ =
        gpu().pixel_shader(compile_hlsl(chain_hlsl, "ps", "ps_5_0"));
    Texture last_;
    std::vector<ComPtr<ID3D11RenderTargetView>> targets_;
    std::vector<ComPtr<ID3D11ShaderResourceView>> sources_;
};

class Stir final : public ContextWork {
public:
    Stir(const Gpu& device, const Stirring& job) : ContextWork(device), job_(job) {
        D3D11_UNORDERED_ACCESS_VIEW_DESC desc{DXGI_FORMAT_R32_TYPELESS, D3D11_UAV_DIMENSION_BUFFER};
        desc.Buffer = {0, job.words(), D3D11_BUFFER_UAV_FLAG_RAW};
        view_ = device.writable_view(words_.Get(), desc);
    }

    Digest result() override { return gpu().hash_buffer(words_, bytes_); }

private:
    void record() override {
        const Gpu& context = gpu();
        context->CSSetShader(kernel_.Get(), nullptr, 0);
        context->CSSetUnorderedAccessViews(0, 1, view_.GetAddressOf(), nullptr);
        context->CSSetConstantBuffers(0, 1, constants_.GetAddressOf());
        for (std::uint32_t i = 0; i < job_.dispatches; ++i) {
            const Stirring::Constants constants{i, job_.rounds};
            context.rewrite(constants_, &constants, sizeof constants);
            context->Dispatch(job_.groups, 1, 1);
        }
    }

    const Stirring& job_;
    std::size_t bytes_ = std::size_t{job_.words()} * 4;
    Buffer words_ = gpu().buffer(bytes_, D3D11_USAGE_DEFAULT, D3D11_BIND_UNORDERED_ACCESS, nullptr,
                                 D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS);
    Buffer constants_ = gpu().buffer(16, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER);
    ComPtr<ID3D11ComputeShader> kernel_ = gpu().kernel(stir_hlsl);
    ComPtr<ID3D11UnorderedAccessView> view_;
};

class Mips final : public ContextWork {
public:
    Mips(const Gpu& device, const Picture& picture, std::uint32_t times)
        : ContextWork(device), size_(picture.size), times_(times) {
        device->UpdateSubresource(texture_.Get(), 0, nullptr, picture.texels.data(),
                                  packed_pitch(size_), 0);
        for (std::uint32_t mip = 1; mip < mip_count(size_); ++mip) {
            D3D11_SHADER_RESOURCE_VIEW_DESC source{DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                                   D3D11_SRV_DIMENSION_TEXTURE2D};
            source.Texture2D = {mip - 1, 1};
            D3D11_UNORDERED_ACCESS_VIEW_DESC target{color_format, D3D11_UAV_DIMENSION_TEXTURE2D};
            target.Texture2D = {mip};
            levels_.push_back({device.shader_view(texture_.Get(), &source),
                               device.writable_view(texture_.Get(), target), mip_size(size_, mip)});
        }
    }

    Digest result() override {
        return gpu().hash_texture(texture_, mip_size(size_, compared_mip), compared_mip);
    }

private:
    struct Level {
        ComPtr<ID3D11ShaderResourceView> source;
        ComPtr<ID3D11UnorderedAccessView> target;
        sky::Size size;
    };

    void record() override {
        const Gpu& context = gpu();
        context->CSSetShader(kernel_.Get(), nullptr, 0);
        context->CSSetSamplers(0, 1, sampler_.GetAddressOf());
        for (std::uint32_t i = 0; i < times_; ++i) {
            for (const Level& level : levels_) {
                context->CSSetUnorderedAccessViews(0, 1, level.target.GetAddressOf(), nullptr);
                context->CSSetShaderResources(0, 1, level.source.GetAddressOf());
                context->Dispatch(sky::divide_up(level.size.width, halve_group_size),
                                  sky::divide_up(level.size.height, halve_group_size), 1);
            }
        }
    }

    sky::Size size_;
    std::uint32_t times_;
    Texture texture_ =
        gpu().texture({.size = size_,
                       .bind = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
                       .format = DXGI_FORMAT_R8G8B8A8_TYPELESS,
                       .mips = mip_count(size_)});
    ComPtr<ID3D11ComputeShader> kernel_ = gpu().kernel(halve_hlsl);
    ComPtr<ID3D11SamplerState> sampler_ = gpu().clamping_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR);
    std::vector<Level> levels_;
};

class CopyMips final : public ContextWork {
public:
    CopyMips(const Gpu& device, sky::Size size, std::uint32_t times)
        : ContextWork(device),
          times_(times),
          source_(device.texture({.size = size, .mips = mip_count(size)})),
          target_(device.texture({.size = size, .mips = mip_count(size)})) {}

private:
    void record() override {
        for (std::uint32_t i = 0; i < times_; ++i)
            gpu()->CopyResource(target_.Get(), source_.Get());
    }

    std::uint32_t times_;
    Texture source_;
    Texture target_;
};

class FirstFrame {
public:
    FirstFrame(IDXGIAdapter1* adapter, void* window, sky::Size size) : gpu_(adapter) {
        if (window != nullptr) {
            chain_ = create_swap_chain(adapter, gpu_.device(), window, size);
            check(chain_->GetBuffer(0, IID_PPV_ARGS(&target_)), "GetBuffer");
        } else {
            target_ = gpu_.texture({size, D3D11_BIND_RENDER_TARGET});
        }
        gpu_->ClearRenderTargetView(gpu_.target_view(target_).Get(), black.data());
        if (window != nullptr) check(chain_->Present(1, 0), "Present");
        gpu_.settle();
    }

private:
    Gpu gpu_;
    ComPtr<IDXGISwapChain1> chain_;
    Texture target_;
};

}  // namespace

WorkPtr HandWritten::chain_passes(std::uint32_t count) {
    return std::make_unique<Chain>(gpu_, count);
}

WorkPtr HandWritten::dispatch(const Stirring& job) { return std::make_unique<Stir>(gpu_, job); }

WorkPtr HandWritten::generate_mips(const Picture& picture, std::uint32_t times) {
    return std::make_unique<Mips>(gpu_, picture, times);
}

WorkPtr HandWritten::copy_mips(sky::Size size, std::uint32_t times) {
    return std::make_unique<CopyMips>(gpu_, size, times);
}

}  // namespace bench::d3d11

std::shared_ptr<void> bench::show_first_d3d11_frame(std::string_view adapter, void* window,
                                                    sky::Size size) {
    return std::make_shared<d3d11::FirstFrame>(find_adapter(adapter).Get(), window, size);
}
