#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "backend/device.h"
#include "base/spin_lock.h"

namespace sky::detail {

/// The views of one resource, made on first use. Thread-safe.
class ViewCache {
public:
    backend::View& find(backend::Device& device, backend::Resource& resource,
                        const backend::ViewDesc& desc) {
        const std::scoped_lock lock(lock_);
        // Views of many layers tend to be asked for in turn, so the search starts at the last hit.
        for (std::size_t tried = 0; tried < views_.size();
             ++tried, last_ = (last_ + 1) % views_.size()) {
            if (views_[last_].first == desc) return *views_[last_].second;
        }
        return *views_.emplace_back(desc, device.create_view(resource, desc)).second;
    }

    void clear() noexcept {
        views_.clear();
        last_ = 0;
    }

private:
    SpinLock lock_;
    std::size_t last_ = 0;
    std::vector<std::pair<backend::ViewDesc, std::unique_ptr<backend::View>>> views_;
};

}  // namespace sky::detail
