#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

namespace sky {

/// Shares equal objects for as long as something else keeps them alive. Thread-safe.
template <class Key, class T>
class WeakCache {
public:
    /// The live object under `key`, or else what `make()` returns.
    template <class Make>
    std::shared_ptr<T> find_or_make(const Key& key, const Make& make) {
        const std::scoped_lock lock(mutex_);
        if (entries_.size() >= sweep_at_) {
            std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
            sweep_at_ = std::max(sweep_at_, entries_.size() * 2);
        }
        std::weak_ptr<T>& entry = entries_[key];
        std::shared_ptr<T> object = entry.lock();
        if (!object) entry = object = make();
        return object;
    }

private:
    std::mutex mutex_;
    std::map<Key, std::weak_ptr<T>> entries_;
    std::size_t sweep_at_ = 64;
};

}  // namespace sky
