#include "gpu/resources/mesh_graveyard.h"

namespace sky::detail {

std::uint64_t MeshGraveyard::pin() {
    const std::scoped_lock lock(mutex_);
    return pins_.emplace_back(++newest_pin_);
}

void MeshGraveyard::unpin(std::uint64_t pinned) noexcept {
    {
        const std::scoped_lock lock(mutex_);
        std::erase(pins_, pinned);
    }
    // Each is destroyed without the mutex, because a part drops its whole in turn.
    while (take_unpinned()) {
    }
}

std::unique_ptr<MeshState> MeshGraveyard::take_unpinned() {
    const std::scoped_lock lock(mutex_);
    if (graves_.empty() || (!pins_.empty() && pins_.front() <= graves_.front().newest_pin))
        return nullptr;
    std::unique_ptr<MeshState> mesh = std::move(graves_.front().mesh);
    graves_.pop_front();
    return mesh;
}

void MeshGraveyard::bury(std::unique_ptr<MeshState> mesh) noexcept {
    const std::scoped_lock lock(mutex_);
    if (!pins_.empty()) graves_.push_back({newest_pin_, std::move(mesh)});
}

}  // namespace sky::detail
