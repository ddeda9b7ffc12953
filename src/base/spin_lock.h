#pragma once

#include <atomic>

namespace sky {

/// A one-byte mutex, for short sections on objects that exist by the hundred thousand.
class SpinLock {
public:
    void lock() noexcept {
        while (held_.exchange(true, std::memory_order_acquire)) pause();
    }
    void unlock() noexcept { held_.store(false, std::memory_order_release); }

private:
    static void pause() noexcept;

    std::atomic<bool> held_ = false;
};

}  // namespace sky
