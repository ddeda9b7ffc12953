#include "base/spin_lock.h"

#include <thread>

namespace sky {

void SpinLock::pause() noexcept { std::this_thread::yield(); }

}  // namespace sky
