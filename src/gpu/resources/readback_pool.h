#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "backend/objects.h"

namespace sky::detail {

/// Keeps the memory of finished reads for later ones of the same shape. Making it anew costs a call
/// into the kernel, and a fault for each page. Thread-safe.
class ReadbackPool {
public:
    /// Null if it has none. A buffer's shape has no format, and its bytes as the width.
    [[nodiscard]] std::unique_ptr<backend::Readback> acquire(const Shape& shape);
    /// The GPU must have done with the memory.
    void release(const Shape& shape, std::size_t bytes, std::unique_ptr<backend::Readback> memory);
    void trim(double idle_seconds) noexcept;

private:
    struct Idle {
        Shape shape;
        std::size_t bytes = 0;
        double since = 0;
        std::unique_ptr<backend::Readback> memory;
    };

    std::mutex mutex_;
    std::vector<Idle> idle_;  ///< The oldest first.
};

}  // namespace sky::detail
