#pragma once

#include <d3d12.h>
#include <skyblue/size.h>

#include <span>
#include <vector>

#include "baselines/baselines.h"
#include "baselines/common.h"

namespace bench::d3d12 {

using Resource = ComPtr<ID3D12Resource>;

/// An upload buffer that stays mapped.
struct Upload {
    Resource resource;
    std::byte* cpu = nullptr;
    D3D12_GPU_VIRTUAL_ADDRESS gpu = 0;
};

/// A descriptor heap. It is visible to shaders if its type can be.
struct Descriptors {
    ComPtr<ID3D12DescriptorHeap> heap;
    D3D12_CPU_DESCRIPTOR_HANDLE first_cpu{};
    D3D12_GPU_DESCRIPTOR_HANDLE first_gpu{};
    std::size_t step = 0;

    [[nodiscard]] D3D12_CPU_DESCRIPTOR_HANDLE cpu(std::size_t index = 0) const {
        return {first_cpu.ptr + index * step};
    }
    [[nodiscard]] D3D12_GPU_DESCRIPTOR_HANDLE gpu(std::size_t index = 0) const {
        return {first_gpu.ptr + index * step};
    }
};

/// A 2D texture.
struct TextureSpec {
    sky::Size size;
    D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COPY_DEST;
    D3D12_RESOURCE_FLAGS flags = D3D12_RESOURCE_FLAG_NONE;
    DXGI_FORMAT format = color_format;
    std::uint32_t mips = 1;
};

/// A device and its queue, with shorthand for making things.
class Gpu {
public:
    explicit Gpu(IDXGIAdapter1* adapter);

    [[nodiscard]] ID3D12Device* device() const { return device_.Get(); }
    [[nodiscard]] ID3D12CommandQueue* queue() const { return queue_.Get(); }

    /// A committed buffer, in the state that its heap demands or else in COMMON.
    [[nodiscard]] Resource buffer(std::size_t bytes, D3D12_HEAP_TYPE heap = D3D12_HEAP_TYPE_DEFAULT,
                                  D3D12_RESOURCE_FLAGS flags = D3D12_RESOURCE_FLAG_NONE) const;
    [[nodiscard]] Upload upload(std::size_t bytes) const;
    /// A committed texture. A target is best cleared to black, or to depth 1.
    [[nodiscard]] Resource texture(const TextureSpec& spec) const;
    [[nodiscard]] Descriptors descriptors(D3D12_DESCRIPTOR_HEAP_TYPE type, std::size_t count) const;
    [[nodiscard]] ComPtr<ID3D12RootSignature> root_signature(
        std::span<const D3D12_ROOT_PARAMETER> parameters) const;
    /// Not a static sampler, which under vkd3d makes every change of pipeline several times dearer.
    [[nodiscard]] Descriptors clamping_sampler(D3D12_FILTER filter) const;
    [[nodiscard]] ComPtr<ID3D12PipelineState> pipeline(
        const D3D12_GRAPHICS_PIPELINE_STATE_DESC& desc) const;
    /// From the entry `cs`.
    [[nodiscard]] ComPtr<ID3D12PipelineState> kernel(ID3D12RootSignature* signature,
                                                     std::string_view hlsl) const;

private:
    ComPtr<ID3D12Device> device_;
    ComPtr<ID3D12CommandQueue> queue_;
};

/// One command list, with its allocator and fence.
class Commands {
public:
    explicit Commands(const Gpu& gpu);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    ID3D12GraphicsCommandList* operator->() const { return list_.Get(); }

    /// The last submission must be finished.
    void begin();
    void submit();
    /// Makes `wait` cover all that is on the queue now. `submit` does so too.
    void signal();
    void wait();

    void transition(const Resource& resource, D3D12_RESOURCE_STATES before,
                    D3D12_RESOURCE_STATES after,
                    UINT subresource = D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES);
    /// Sets the viewport and the scissor.
    void cover(sky::Size size);
    /// Writes packed texels into `staging` from `offset` on, and copies them to row `y`.
    void fill(const Resource& texture, sky::Size size, const void* texels, const Upload& staging,
              std::size_t offset = 0, std::uint32_t y = 0);
    /// Fills the top level of a texture in COPY_DEST and moves all levels on, between submissions.
    void initialise(const Resource& texture, const Picture& picture, D3D12_RESOURCE_STATES state);
    /// Copies a texture in COPY_SOURCE into a buffer, with rows `row_pitch` apart.
    void copy_out(const Resource& texture, sky::Size size, const Resource& buffer, UINT mip = 0);

    /// Reads one level back, between submissions.
    [[nodiscard]] std::uint64_t hash_texture(const Resource& texture, sky::Size size,
                                             D3D12_RESOURCE_STATES state, UINT mip = 0);
    /// Reads a buffer back, between submissions.
    [[nodiscard]] std::uint64_t hash_buffer(const Resource& buffer, std::size_t bytes);

private:
    const Gpu& gpu_;
    ComPtr<ID3D12CommandAllocator> allocator_;
    ComPtr<ID3D12GraphicsCommandList> list_;
    ComPtr<ID3D12Fence> fence_;
    UINT64 submitted_ = 0;
    HANDLE event_ = nullptr;
};

/// A run that is one command list.
class ListWork : public Work {
public:
    explicit ListWork(const Gpu& device) : gpu_(device), list_(device) {}

    void submit() final {
        list_.begin();
        record();
        list_.submit();
    }
    void finish() override { list_.wait(); }

protected:
    virtual void record() = 0;

    [[nodiscard]] const Gpu& gpu() const { return gpu_; }
    [[nodiscard]] Commands& list() { return list_; }

private:
    const Gpu& gpu_;
    Commands list_;
};

/// The distance of rows of four-byte texels in a buffer.
std::uint32_t row_pitch(std::uint32_t width);
/// The room that such a texture takes in a buffer, up to where the next may start.
std::size_t staged_bytes(sky::Size size);
/// Maps a readback buffer for good.
const std::byte* map_for_reading(const Resource& buffer);

/// `range` must outlive the parameter.
D3D12_ROOT_PARAMETER table_parameter(
    const D3D12_DESCRIPTOR_RANGE& range,
    D3D12_SHADER_VISIBILITY visibility = D3D12_SHADER_VISIBILITY_ALL);
D3D12_RESOURCE_BARRIER transition_of(const Resource& resource, D3D12_RESOURCE_STATES before,
                                     D3D12_RESOURCE_STATES after,
                                     UINT subresource = D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES);
/// Opaque triangles on one target of `color_format`, with no depth and no inputs.
D3D12_GRAPHICS_PIPELINE_STATE_DESC plain_pipeline(ID3D12RootSignature* signature,
                                                  std::span<const std::byte> vertex_shader,
                                                  std::span<const std::byte> pixel_shader);

}  // namespace bench::d3d12
