// Passes and dispatches that depend on each other, and the first frame.
#include "base/align.h"
#include "baselines/d3d12/baselines.h"

namespace bench::d3d12 {
namespace {

constexpr auto drawn_to = D3D12_RESOURCE_STATE_RENDER_TARGET;
constexpr auto pixel_read = D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE;
constexpr auto compute_read = D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE;
constexpr auto compute_written = D3D12_RESOURCE_STATE_UNORDERED_ACCESS;

// Between two passes, one call holds both barriers.
class Chain final : public ListWork {
public:
    Chain(const Gpu& device, std::uint32_t count)
        : ListWork(device),
          target_views_(device.descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_RTV, count + 1)),
          source_views_(device.descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, count + 1)) {
        for (std::uint32_t i = 0; i <= count; ++i) {
            const Resource& texture = textures_.emplace_back(
                device.texture({chain_size, i < count ? pixel_read : drawn_to,
                                D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET}));
            device.device()->CreateRenderTargetView(texture.Get(), nullptr, target_views_.cpu(i));
            device.device()->CreateShaderResourceView(texture.Get(), nullptr, source_views_.cpu(i));
        }
        const D3D12_DESCRIPTOR_RANGE source{D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1};
        signature_ = device.root_signature(
            std::array{table_parameter(source, D3D12_SHADER_VISIBILITY_PIXEL)});
        pipeline_ = device.pipeline(plain_pipeline(signature_.Get(),
                                                   compile_hlsl(chain_hlsl, "vs", "vs_5_0"),
                                                   compile_hlsl(chain_hlsl, "ps", "ps_5_0")));
    }

    Digest result() override { return list().hash_texture(textures_.back(), chain_size, drawn_to); }

private:
    void record() override {
        Commands& commands = list();
        commands.transition(textures_[0], pixel_read, drawn_to);
        commands->ClearRenderTargetView(target_views_.cpu(0), black.data(), 0, nullptr);
        commands.cover(chain_size);
        commands->IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        commands->SetDescriptorHeaps(1, source_views_.heap.GetAddressOf());
        commands->SetGraphicsRootSignature(signature_.Get());
        commands->SetPipelineState(pipeline_.Get());
        for (std::size_t i = 1; i < textures_.size(); ++i) {
            const std::array barriers{transition_of(textures_[i - 1], drawn_to, pixel_read),
                                      transition_of(textures_[i], pixel_read, drawn_to)};
            // Nothing samples the last, so it stays a target.
            commands->ResourceBarrier(i + 1 < textures_.size() ? 2 : 1, barriers.data());
            const D3D12_CPU_DESCRIPTOR_HANDLE target = target_views_.cpu(i);
            commands->OMSetRenderTargets(1, &target, FALSE, nullptr);
            commands->SetGraphicsRootDescriptorTable(0, source_views_.gpu(i - 1));
            commands->DrawInstanced(3, 1, 0, 0);
        }
    }

    Descriptors target_views_;
    Descriptors source_views_;
    std::vector<Resource> textures_;
    ComPtr<ID3D12RootSignature> signature_;
    ComPtr<ID3D12PipelineState> pipeline_;
};

class Stir final : public ListWork {
public:
    Stir(const Gpu& device, const Stirring& job) : ListWork(device), job_(job) {
        std::array<D3D12_ROOT_PARAMETER, 2> parameters{
            {{D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS}, {D3D12_ROOT_PARAMETER_TYPE_UAV}}};
        parameters[0].Constants = {0, 0, 2};
        parameters[1].Descriptor = {0, 0};
        signature_ = device.root_signature(parameters);
        kernel_ = device.kernel(signature_.Get(), stir_hlsl);
    }

    Digest result() override { return list().hash_buffer(words_, bytes_); }

private:
    void record() override {
        Commands& commands = list();
        D3D12_RESOURCE_BARRIER barrier{.Type = D3D12_RESOURCE_BARRIER_TYPE_UAV};
        barrier.UAV = {words_.Get()};
        commands->SetComputeRootSignature(signature_.Get());
        commands->SetPipelineState(kernel_.Get());
        commands->SetComputeRootUnorderedAccessView(1, words_->GetGPUVirtualAddress());
        for (std::uint32_t i = 0; i < job_.dispatches; ++i) {
            const Stirring::Constants constants{i, job_.rounds};
            if (i > 0) commands->ResourceBarrier(1, &barrier);
            commands->SetComputeRoot32BitConstants(0, 2, &constants, 0);
            commands->Dispatch(job_.groups, 1, 1);
        }
    }

    const Stirring& job_;
    std::size_t bytes_ = std::size_t{job_.words()} * 4;
    Resource words_ =
        gpu().buffer(bytes_, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS);
    ComPtr<ID3D12RootSignature> signature_;
    ComPtr<ID3D12PipelineState> kernel_;
};

class Mips final : public ListWork {
public:
    Mips(const Gpu& device, const Picture& picture, std::uint32_t times)
        : ListWork(device), size_(picture.size), times_(times) {
        list().initialise(texture_, picture, compute_read);
        for (std::uint32_t mip = 1; mip < mips_; ++mip) create_views(mip);
        const D3D12_DESCRIPTOR_RANGE source{D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1};
        const D3D12_DESCRIPTOR_RANGE target{D3D12_DESCRIPTOR_RANGE_TYPE_UAV, 1};
        const D3D12_DESCRIPTOR_RANGE sampler{D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1};
        signature_ = device.root_signature(
            std::array{table_parameter(source), table_parameter(target), table_parameter(sampler)});
        kernel_ = device.kernel(signature_.Get(), halve_hlsl);
    }

    Digest result() override {
        return list().hash_texture(texture_, mip_size(size_, compared_mip), compute_read,
                                   compared_mip);
    }

private:
    void create_views(std::uint32_t mip) {
        D3D12_SHADER_RESOURCE_VIEW_DESC source{DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                               D3D12_SRV_DIMENSION_TEXTURE2D,
                                               D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
        source.Texture2D = {mip - 1, 1};
        D3D12_UNORDERED_ACCESS_VIEW_DESC target{color_format, D3D12_UAV_DIMENSION_TEXTURE2D};
        target.Texture2D = {mip};
        gpu().device()->CreateShaderResourceView(texture_.Get(), &source, views_.cpu(mip));
        gpu().device()->CreateUnorderedAccessView(texture_.Get(), nullptr, &target,
                                                  views_.cpu(mips_ + mip));
    }

    void record() override {
        const std::array heaps{views_.heap.Get(), sampler_.heap.Get()};
        list()->SetDescriptorHeaps(2, heaps.data());
        list()->SetComputeRootSignature(signature_.Get());
        list()->SetPipelineState(kernel_.Get());
        list()->SetComputeRootDescriptorTable(2, sampler_.gpu());
        for (std::uint32_t i = 0; i < times_; ++i) fill_levels();
    }

    void fill_levels() {
        Commands& commands = list();
        commands.transition(texture_, compute_read, compute_written, 1);
        for (std::uint32_t mip = 1; mip < mips_; ++mip) {
            const sky::Size size = mip_size(size_, mip);
            commands->SetComputeRootDescriptorTable(0, views_.gpu(mip));
            commands->SetComputeRootDescriptorTable(1, views_.gpu(mips_ + mip));
            commands->Dispatch(sky::divide_up(size.width, halve_group_size),
                               sky::divide_up(size.height, halve_group_size), 1);
            const std::array barriers{
                transition_of(texture_, compute_written, compute_read, mip),
                transition_of(texture_, compute_read, compute_written, mip + 1)};
            commands->ResourceBarrier(mip + 1 < mips_ ? 2 : 1, barriers.data());
        }
    }

    sky::Size size_;
    std::uint32_t times_;
    std::uint32_t mips_ = mip_count(size_);
    Resource texture_ = gpu().texture({.size = size_,
                                       .flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS,
                                       .format = DXGI_FORMAT_R8G8B8A8_TYPELESS,
                                       .mips = mips_});
    Descriptors views_ =
        gpu().descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, std::size_t{2} * mips_);
    Descriptors sampler_ = gpu().clamping_sampler(D3D12_FILTER_MIN_MAG_MIP_LINEAR);
    ComPtr<ID3D12RootSignature> signature_;
    ComPtr<ID3D12PipelineState> kernel_;
};

class CopyMips final : public ListWork {
public:
    CopyMips(const Gpu& device, sky::Size size, std::uint32_t times)
        : ListWork(device),
          times_(times),
          source_(device.texture(
              {.size = size, .state = D3D12_RESOURCE_STATE_COPY_SOURCE, .mips = mip_count(size)})),
          target_(device.texture({.size = size, .state = compute_read, .mips = mip_count(size)})) {}

private:
    void record() override {
        for (std::uint32_t i = 0; i < times_; ++i) {
            list().transition(target_, compute_read, D3D12_RESOURCE_STATE_COPY_DEST);
            list()->CopyResource(target_.Get(), source_.Get());
            list().transition(target_, D3D12_RESOURCE_STATE_COPY_DEST, compute_read);
        }
    }

    std::uint32_t times_;
    Resource source_;
    Resource target_;
};

class FirstFrame {
public:
    FirstFrame(IDXGIAdapter1* adapter, void* window, sky::Size size) : gpu_(adapter) {
        if (window != nullptr) {
            chain_ = create_swap_chain(adapter, gpu_.queue(), window, size);
            check(chain_->GetBuffer(0, IID_PPV_ARGS(&target_)), "GetBuffer");
        } else {
            target_ = gpu_.texture(
                {size, D3D12_RESOURCE_STATE_PRESENT, D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET});
        }
        gpu_.device()->CreateRenderTargetView(target_.Get(), nullptr, view_.cpu());
        commands_.begin();
        commands_.transition(target_, D3D12_RESOURCE_STATE_PRESENT, drawn_to);
        commands_->ClearRenderTargetView(view_.cpu(), black.data(), 0, nullptr);
        commands_.transition(target_, drawn_to, D3D12_RESOURCE_STATE_PRESENT);
        commands_.submit();
        if (window != nullptr) {
            check(chain_->Present(1, 0), "Present");
            commands_.signal();
        }
        commands_.wait();
    }

private:
    Gpu gpu_;
    Commands commands_{gpu_};
    Descriptors view_ = gpu_.descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1);
    ComPtr<IDXGISwapChain1> chain_;
    Resource target_;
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

}  // namespace bench::d3d12

std::shared_ptr<void> bench::show_first_d3d12_frame(std::string_view adapter, void* window,
                                                    sky::Size size) {
    return std::make_shared<d3d12::FirstFrame>(find_adapter(adapter).Get(), window, size);
}
