#pragma once

#include <cstddef>
#include <functional>

namespace sky {

/// Calls `work(0)` to `work(count - 1)` on all cores, and waits. If any throw, the rest are
/// skipped and the exception of the lowest index is thrown here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace sky
