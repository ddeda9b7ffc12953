#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace sky {

/// Hands out parts of the range [0, capacity) by best fit, in logarithmic time. Not thread-safe.
class RangeAllocator {
public:
    explicit RangeAllocator(std::uint64_t capacity);

    /// The offset of `size` free units, if there are any. `alignment` may be any number.
    std::optional<std::uint64_t> allocate(std::uint64_t size, std::uint64_t alignment = 1);
    void release(std::uint64_t offset, std::uint64_t size);

    [[nodiscard]] std::uint64_t capacity() const noexcept { return capacity_; }
    [[nodiscard]] std::uint64_t used() const noexcept { return used_; }

private:
    void add_gap(std::uint64_t offset, std::uint64_t size);
    void remove_gap(std::uint64_t offset, std::uint64_t size);

    std::uint64_t capacity_;
    std::uint64_t used_ = 0;
    std::uint64_t top_ = 0;  ///< All from here on is free, and in neither index.
    std::map<std::uint64_t, std::uint64_t> gaps_by_offset_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> gaps_by_size_;
};

}  // namespace sky
