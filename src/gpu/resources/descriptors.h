#pragma once

#include <mutex>

#include "backend/device.h"
#include "base/range_allocator.h"

namespace sky::detail {

/// The indices of the shader-visible descriptor heap. Thread-safe.
class DescriptorSpace {
public:
    [[nodiscard]] std::uint64_t used() const;

private:
    friend class DescriptorRange;
    mutable std::mutex mutex_;
    RangeAllocator ranges_{backend::max_descriptors};
};

/// Owns consecutive indices.
class DescriptorRange {
public:
    DescriptorRange(DescriptorSpace& space, std::uint32_t size);
    DescriptorRange(const DescriptorRange&) = delete;
    DescriptorRange& operator=(const DescriptorRange&) = delete;
    ~DescriptorRange();

    [[nodiscard]] std::uint32_t first() const { return first_; }
    [[nodiscard]] std::uint32_t count() const { return count_; }

private:
    DescriptorSpace& space_;
    std::uint32_t first_ = 0;
    std::uint32_t count_;
};

}  // namespace sky::detail
