#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "gpu/resources/mesh.h"

namespace sky::detail {

/// Keeps dropped meshes until the lists that may have drawn them are done. A list can then draw
/// ten thousand meshes without touching a reference count, or the meshes themselves. Thread-safe.
class MeshGraveyard {
public:
    /// Until `unpin` gets the result, which is never 0, no mesh dropped from now on is destroyed.
    std::uint64_t pin();
    void unpin(std::uint64_t pinned) noexcept;
    void bury(std::unique_ptr<MeshState> mesh) noexcept;

private:
    struct Grave {
        std::uint64_t newest_pin = 0;
        std::unique_ptr<MeshState> mesh;
    };

    std::unique_ptr<MeshState> take_unpinned();

    std::mutex mutex_;
    std::uint64_t newest_pin_ = 0;
    std::vector<std::uint64_t> pins_;  ///< Oldest first.
    std::deque<Grave> graves_;         ///< The same.
};

}  // namespace sky::detail
