#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "draws/scene.h"

namespace bench {

/// Finds the objects that can share an instanced draw.
class Grouper {
public:
    /// A range of `order()`.
    struct Group {
        std::uint32_t first;
        std::uint32_t count;
    };

    /// Groups by `key_of(object)`, which is below `key_count`. Sorted input is not sorted again.
    template <class KeyOf>
    void group(const std::vector<Object>& objects, std::size_t key_count, KeyOf key_of) {
        keys_.resize(objects.size());
        order_.resize(objects.size());
        groups_.clear();
        std::ranges::transform(objects, keys_.begin(), key_of);
        if (std::ranges::is_sorted(keys_)) {
            find_runs();
        } else {
            sort_by_counting(key_count);
        }
    }

    /// The indices of the objects, group by group.
    [[nodiscard]] const std::vector<std::uint32_t>& order() const { return order_; }
    [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }

private:
    void find_runs() {
        std::iota(order_.begin(), order_.end(), 0);
        for (std::uint32_t first = 0, end = 0; first < keys_.size(); first = end) {
            while (end < keys_.size() && keys_[end] == keys_[first]) ++end;
            groups_.push_back({first, end - first});
        }
    }

    void sort_by_counting(std::size_t key_count) {
        cursors_.assign(key_count, 0);
        for (const std::uint32_t key : keys_) ++cursors_[key];
        std::uint32_t first = 0;
        for (std::uint32_t& cursor : cursors_) {
            const std::uint32_t count = std::exchange(cursor, first);
            if (count > 0) groups_.push_back({first, count});
            first += count;
        }
        for (std::uint32_t i = 0; i < keys_.size(); ++i) order_[cursors_[keys_[i]]++] = i;
    }

    std::vector<std::uint32_t> keys_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> cursors_;
    std::vector<Group> groups_;
};

}  // namespace bench
