#include "d3d12/queries.h"

#include <bit>

namespace sky::d3d12 {

void Queries::reserve(backend::Device& owner, std::uint32_t count) {
    count_ = 0;
    if (count > capacity_) {
        capacity_ = 0;
        const D3D12_QUERY_HEAP_DESC desc{heap_type_, std::bit_ceil(count)};
        owner.allocate("CreateQueryHeap", "queries", [&] {
            return static_cast<ID3D12Device*>(owner.handle())
                ->CreateQueryHeap(&desc, IID_PPV_ARGS(&heap_));
        });
        set_name(heap_.Get(), "queries");
        results_ = std::make_unique<Readback>(owner, std::uint64_t{desc.Count} * result_size_);
        capacity_ = desc.Count;
    }
    count_ = count;
}

void Queries::resolve(ID3D12GraphicsCommandList* list) const {
    if (count_ > 0)
        list->ResolveQueryData(heap_.Get(), type_, 0, count_, results_->buffer.Get(), 0);
}

}  // namespace sky::d3d12
