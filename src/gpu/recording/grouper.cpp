#include "gpu/recording/grouper.h"

#include <algorithm>
#include <cstring>

namespace sky::detail {
namespace {

constexpr std::size_t piece = 16;

// Both sides have bytes to spare, and a fixed size lets the compiler use one vector move a piece.
void copy_in_pieces(std::byte* target, const std::byte* source, std::size_t size) {
    for (std::size_t done = 0; done < size; done += piece)
        std::memcpy(target + done, source + done, piece);
}

/// Lists the items' indices sorted by `key`, and otherwise as they came.
template <class Item, class Key>
void order_items(const std::vector<Item>& items, const Key& key,
                 std::vector<std::pair<std::uint32_t, std::uint32_t>>& keyed,
                 std::vector<std::uint32_t>& order) {
    keyed.resize(items.size());
    order.resize(items.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) keyed[i] = {key(*items[i]), i};
    if (!std::ranges::is_sorted(keyed)) std::ranges::sort(keyed);
    for (std::size_t i = 0; i < keyed.size(); ++i) order[i] = keyed[i].second;
}

template <class T>
void grow_to(std::vector<T>& items, std::size_t size) {
    if (items.size() < size) items.resize(size);
}

}  // namespace

void Grouper::reset() noexcept {
    ++round_;
    states_.clear();
    meshes_.clear();
    next_run_ = runs_.data();
    objects_.reset();
    next_ = roomy_end_ = nullptr;
}

void Grouper::admit(Bound& state, const MeshState& mesh) {
    if (next_run_ == runs_end_) {
        const std::size_t count = runs_.size();
        runs_.resize(count * 2 + many);
        next_run_ = runs_.data() + count;
        runs_end_ = runs_.data() + runs_.size();
    }
    if (next_ >= roomy_end_) {
        constexpr std::size_t chunk = 8 * std::size_t{margin};
        next_ = objects_.allocate(chunk + margin + piece);
        roomy_end_ = next_ + chunk;
    }
    grow_to(mesh_marks_, std::size_t{mesh.id()} + 1);
    if (mesh_marks_[mesh.id()].round != round_) {
        meshes_.push_back(&mesh);
        mesh_marks_[mesh.id()] = {round_, static_cast<std::uint32_t>(meshes_.size() - 1)};
    }
    if (state.ranked_at != round_) {
        states_.push_back(&state);
        state.ranked_at = round_;
        state.rank = static_cast<std::uint32_t>(states_.size() - 1);
    }
}

// One sort, with a bucket for each pair of state and mesh.
void Grouper::sort_by_pair() {
    const std::size_t meshes = meshes_.size();
    counts_.assign(states_.size() * meshes, 0);
    std::uint32_t* const counts = counts_.data();
    for (const Run& run : runs()) ++counts[run.state * meshes + run.mesh];
    std::uint32_t first = 0;
    for (const std::uint32_t state : state_order_) {
        for (const std::uint32_t mesh : mesh_order_) {
            const std::uint32_t count = std::exchange(counts[state * meshes + mesh], first);
            first += count;
            if (count > 0) groups_.push_back({states_[state], meshes_[mesh], first});
        }
    }
    Sorted* const sorted = sorted_.data();
    for (const Run& run : runs())
        sorted[counts[run.state * meshes + run.mesh]++] = {run.objects, run.count};
}

// For more pairs than runs: by mesh, and then by state.
void Grouper::sort_twice() {
    const auto sort = [this](std::span<const Run> from, Run* to, std::uint32_t Run::* key,
                             const std::vector<std::uint32_t>& order) {
        counts_.assign(order.size(), 0);
        for (const Run& run : from) ++counts_[run.*key];
        std::uint32_t first = 0;
        for (const std::uint32_t index : order) first += std::exchange(counts_[index], first);
        for (const Run& run : from) to[counts_[run.*key]++] = run;
    };
    grow_to(by_mesh_, runs().size());
    sort(runs(), by_mesh_.data(), &Run::mesh, mesh_order_);
    sort(std::span(by_mesh_).first(runs().size()), runs_.data(), &Run::state, state_order_);
    std::uint32_t count = 0;
    for (const Run& run : runs()) {
        if (groups_.empty() || groups_.back().state != states_[run.state] ||
            groups_.back().mesh != meshes_[run.mesh]) {
            groups_.push_back({states_[run.state], meshes_[run.mesh]});
        }
        sorted_[count] = {run.objects, run.count};
        groups_.back().end = ++count;
    }
}

void Grouper::emit(Batcher& batcher) {
    order_items(
        states_, [](const Bound& state) { return state.layout->id(); }, keyed_, state_order_);
    order_items(
        meshes_, [](const MeshState& mesh) { return mesh.geometry ? mesh.geometry->id() : 0; },
        keyed_, mesh_order_);
    grow_to(sorted_, runs().size());
    groups_.clear();
    if (states_.size() * meshes_.size() <= 2 * runs().size()) {
        sort_by_pair();
    } else {
        sort_twice();
    }

    const Sorted* run = sorted_.data();
    for (const Group& group : groups_) {
        const Bound& state = *group.state;
        const std::size_t size = state.object_size;
        const std::size_t stride = state.object_stride;
        for (const Sorted* const end = sorted_.data() + group.end; run != end;) {
            const Batcher::Room room =
                batcher.open(state, group.mesh->binding, group.mesh->arguments, run->count);
            const std::uint32_t capacity = state.merges ? room.count : 1;
            std::byte* target = room.data;
            std::uint32_t left = capacity;
            for (; run != end && run->count <= left; left -= run++->count) {
                const std::byte* source = run->objects;
                for (std::uint32_t i = run->count; i > 0; --i, target += stride, source += size)
                    copy_in_pieces(target, source, size);
            }
            batcher.close(capacity - left);
        }
    }
    reset();
}

}  // namespace sky::detail
