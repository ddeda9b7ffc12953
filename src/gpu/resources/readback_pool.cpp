#include "gpu/resources/readback_pool.h"

#include <algorithm>

#include "base/seconds.h"

namespace sky::detail {
namespace {

// A program with no frames never trims, so the pool has bounds. A picture of 3840x2160 fits them.
constexpr std::size_t most_idle_readbacks = 16;
constexpr std::size_t most_idle_readback_bytes = std::size_t{32} << 20U;

}  // namespace

std::unique_ptr<backend::Readback> ReadbackPool::acquire(const Shape& shape) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(idle_, shape, &Idle::shape);
    if (found == idle_.end()) return nullptr;
    std::unique_ptr<backend::Readback> memory = std::move(found->memory);
    idle_.erase(found);
    return memory;
}

void ReadbackPool::release(const Shape& shape, std::size_t bytes,
                           std::unique_ptr<backend::Readback> memory) {
    if (bytes > most_idle_readback_bytes) return;
    const std::scoped_lock lock(mutex_);
    idle_.push_back({shape, bytes, seconds_now(), std::move(memory)});
    std::size_t total = 0;
    for (const Idle& idle : idle_) total += idle.bytes;
    while (idle_.size() > most_idle_readbacks || total > most_idle_readback_bytes) {
        total -= idle_.front().bytes;
        idle_.erase(idle_.begin());
    }
}

void ReadbackPool::trim(double idle_seconds) noexcept {
    const double limit = seconds_now() - idle_seconds;
    const std::scoped_lock lock(mutex_);
    std::erase_if(idle_, [&](const Idle& idle) { return idle.since <= limit; });
}

}  // namespace sky::detail
