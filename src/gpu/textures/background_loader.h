#pragma once

#include <skyblue/texture.h>

#include <mutex>

#include "gpu/textures/decode_queue.h"

namespace sky::detail {

/// Delivers files that were decoded in the background, and counts them. Thread-safe.
class BackgroundLoader {
public:
    void add(DecodeQueue::Job job);
    /// Delivers as many as suit one frame.
    void poll();
    /// Waits for all, and delivers them.
    void finish();
    void close() noexcept { queue_.close(); }

    [[nodiscard]] LoadProgress progress() const;

private:
    void deliver(const DecodeQueue::Job& job);

    DecodeQueue queue_;
    std::mutex delivering_;
    mutable std::mutex counting_;
    LoadProgress progress_;
};

}  // namespace sky::detail
