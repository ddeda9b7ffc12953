#include "base/seconds.h"

#include <chrono>

namespace sky {

double seconds_now() noexcept {
    using Clock = std::chrono::steady_clock;
    static const Clock::time_point origin = Clock::now();
    return std::chrono::duration<double>(Clock::now() - origin).count();
}

}  // namespace sky
