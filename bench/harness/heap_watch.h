#pragma once

#include <cstdint>

namespace bench {

/// Counts what `new` and `delete` do on all threads while it lives. Direct3D and the drivers have
/// heaps of their own, so this is Skyblue's use. There may be one at a time.
class HeapWatch {
public:
    HeapWatch();
    HeapWatch(const HeapWatch&) = delete;
    HeapWatch& operator=(const HeapWatch&) = delete;
    ~HeapWatch();

    [[nodiscard]] static std::int64_t allocations();
    /// Allocated, less freed.
    [[nodiscard]] static std::int64_t bytes();
};

}  // namespace bench
