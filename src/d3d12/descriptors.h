#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "backend/device.h"
#include "base/range_allocator.h"
#include "d3d12/library.h"

namespace sky::d3d12 {

struct DescriptorHeap {
    DescriptorHeap(backend::Device& owner, D3D12_DESCRIPTOR_HEAP_TYPE type, std::uint32_t count,
                   bool shader_visible);

    [[nodiscard]] D3D12_CPU_DESCRIPTOR_HANDLE cpu(std::uint32_t index) const {
        return {cpu_start.ptr + SIZE_T{index} * increment};
    }
    [[nodiscard]] D3D12_GPU_DESCRIPTOR_HANDLE gpu(std::uint32_t index) const {
        return {gpu_start.ptr + UINT64{index} * increment};
    }

    ComPtr<ID3D12DescriptorHeap> heap;
    D3D12_CPU_DESCRIPTOR_HANDLE cpu_start{};
    D3D12_GPU_DESCRIPTOR_HANDLE gpu_start{};
    std::uint32_t capacity;
    std::uint32_t increment;
    std::uint32_t bit = 0;  ///< This heap's bit in backend::Table::written.
};

/// Single descriptors that only the CPU sees.
class ViewPool {
public:
    ViewPool(backend::Device& owner, D3D12_DESCRIPTOR_HEAP_TYPE type)
        : owner_(owner), type_(type) {}

    D3D12_CPU_DESCRIPTOR_HANDLE allocate();
    void release(D3D12_CPU_DESCRIPTOR_HANDLE descriptor) noexcept;

private:
    backend::Device& owner_;
    D3D12_DESCRIPTOR_HEAP_TYPE type_;
    std::mutex mutex_;
    std::vector<DescriptorHeap> heaps_;
    std::vector<D3D12_CPU_DESCRIPTOR_HANDLE> free_;
};

class View final : public backend::View {
public:
    explicit View(ViewPool& pool) : descriptor(pool.allocate()), pool_(pool) {}
    ~View() override { pool_.release(descriptor); }

    const D3D12_CPU_DESCRIPTOR_HANDLE descriptor;

private:
    ViewPool& pool_;
};

/// The shader-visible heap of views. It starts small. When tables outgrow it, new lists get a
/// larger one, into which each table is written on its next use, at the same index.
class TableHeap {
public:
    TableHeap(backend::Device& owner, std::uint32_t first_capacity)
        : owner_(owner), first_capacity_(first_capacity) {}

    std::shared_ptr<const DescriptorHeap> with_room_for(std::uint32_t extent);

    void ensure_written(backend::Table& table, const DescriptorHeap& heap) {
        if ((table.written.load(std::memory_order_acquire) & heap.bit) == 0) write(table, heap);
    }

private:
    void write(backend::Table& table, const DescriptorHeap& heap);

    backend::Device& owner_;
    std::uint32_t first_capacity_;
    std::mutex mutex_;
    std::shared_ptr<const DescriptorHeap> current_;
};

/// The one shader-visible heap of samplers, made on first use.
class SamplerHeap {
public:
    explicit SamplerHeap(backend::Device& owner) : owner_(owner) {}

    std::unique_ptr<backend::SamplerSet> create(std::span<const Sampler> samplers);
    [[nodiscard]] ID3D12DescriptorHeap* get();

private:
    friend class SamplerSet;

    backend::Device& owner_;
    std::mutex mutex_;
    std::optional<DescriptorHeap> heap_;
    RangeAllocator ranges_{D3D12_MAX_SHADER_VISIBLE_SAMPLER_HEAP_SIZE};
};

class SamplerSet final : public backend::SamplerSet {
public:
    SamplerSet(SamplerHeap& heap, D3D12_GPU_DESCRIPTOR_HANDLE start, std::uint64_t first,
               std::uint64_t count)
        : table(start), heap_(heap), first_(first), count_(count) {}
    ~SamplerSet() override;

    const D3D12_GPU_DESCRIPTOR_HANDLE table;

private:
    SamplerHeap& heap_;
    std::uint64_t first_;
    std::uint64_t count_;
};

}  // namespace sky::d3d12
