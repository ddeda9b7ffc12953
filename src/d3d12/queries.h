#pragma once

#include <optional>

#include "d3d12/resources.h"

namespace sky::d3d12 {

/// The queries of one type in one list, with the memory that they are resolved to.
class Queries {
public:
    Queries(D3D12_QUERY_HEAP_TYPE heap_type, D3D12_QUERY_TYPE type, std::uint32_t result_size)
        : heap_type_(heap_type), type_(type), result_size_(result_size) {}

    void reserve(backend::Device& owner, std::uint32_t count);
    void begin(ID3D12GraphicsCommandList* list, std::uint32_t index) const {
        list->BeginQuery(heap_.Get(), type_, index);
    }
    void end(ID3D12GraphicsCommandList* list, std::uint32_t index) const {
        list->EndQuery(heap_.Get(), type_, index);
    }
    void resolve(ID3D12GraphicsCommandList* list) const;

    /// Calls `take(index, result)` for each query.
    template <class Result, class Take>
    void read(const Take& take) {
        if (count_ == 0) return;
        const auto* results = reinterpret_cast<const Result*>(results_->map().data);
        for (std::uint32_t i = 0; i < count_; ++i) take(i, results[i]);
        results_->unmap();
    }

private:
    D3D12_QUERY_HEAP_TYPE heap_type_;
    D3D12_QUERY_TYPE type_;
    std::uint32_t result_size_;
    std::uint32_t count_ = 0;
    std::uint32_t capacity_ = 0;
    ComPtr<ID3D12QueryHeap> heap_;
    std::unique_ptr<Readback> results_;
};

}  // namespace sky::d3d12
