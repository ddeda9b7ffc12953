#include "base/range_allocator.h"

#include <iterator>

#include "base/align.h"

namespace sky {

RangeAllocator::RangeAllocator(std::uint64_t capacity) : capacity_(capacity) {}

std::optional<std::uint64_t> RangeAllocator::allocate(std::uint64_t size, std::uint64_t alignment) {
    // The tightest gap may fail on alignment; one with room for any padding cannot.
    for (const std::uint64_t least : {size, size + alignment - 1}) {
        const auto gap = gaps_by_size_.lower_bound({least, 0});
        if (gap == gaps_by_size_.end()) break;
        const auto [gap_size, gap_offset] = *gap;
        const std::uint64_t offset = align_up(gap_offset, alignment);
        if (!fits(offset, size, gap_offset + gap_size)) continue;
        remove_gap(gap_offset, gap_size);
        add_gap(gap_offset, offset - gap_offset);
        add_gap(offset + size, gap_offset + gap_size - offset - size);
        used_ += size;
        return offset;
    }
    const std::uint64_t offset = align_up(top_, alignment);
    if (!fits(offset, size, capacity_)) return std::nullopt;
    add_gap(top_, offset - top_);
    top_ = offset + size;
    used_ += size;
    return offset;
}

void RangeAllocator::release(std::uint64_t offset, std::uint64_t size) {
    used_ -= size;
    std::uint64_t end = offset + size;
    if (const auto after = gaps_by_offset_.find(end); after != gaps_by_offset_.end()) {
        end += after->second;
        remove_gap(after->first, after->second);
    }
    if (const auto next = gaps_by_offset_.lower_bound(offset); next != gaps_by_offset_.begin()) {
        const auto [before_offset, before_size] = *std::prev(next);
        if (before_offset + before_size == offset) {
            offset = before_offset;
            remove_gap(before_offset, before_size);
        }
    }
    if (end == top_) {
        top_ = offset;
    } else {
        add_gap(offset, end - offset);
    }
}

void RangeAllocator::add_gap(std::uint64_t offset, std::uint64_t size) {
    if (size == 0) return;
    gaps_by_offset_.emplace(offset, size);
    gaps_by_size_.emplace(size, offset);
}

void RangeAllocator::remove_gap(std::uint64_t offset, std::uint64_t size) {
    gaps_by_offset_.erase(offset);
    gaps_by_size_.erase({size, offset});
}

}  // namespace sky
