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

/// Gives each item its place when they are sorted by `key`, and otherwise as they came.
template <class Item, class Key>
void rank_items(const std::vector<Item>& items, const Key& key,
                std::vector<std::pair<std::uint32_t, std::uint32_t>>& keyed,
                std::vector<std::uint32_t>& order) {
    keyed.resize(items.size());
    order.resize(items.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) keyed[i] = {key(*items[i]), i};
    if (!std::ranges::is_sorted(keyed)) std::ranges::sort(keyed);
    for (std::uint32_t place = 0; place < keyed.size(); ++place) order[keyed[place].second] = place;
}

}  // namespace

void Grouper::reset() noexcept {
    ++round_;
    states_.clear();
    meshes_.clear();
    runs_.clear();
    objects_.reset();
    room_ = 0;
}

void Grouper::add_state(Bound& state) {
    state.ranked_at = round_;
    state.rank = static_cast<std::uint32_t>(states_.size());
    states_.push_back(&state);
}

void Grouper::open_chunk() {
    room_ = 4 * max_object_size;
    next_ = objects_.allocate(room_ + piece);
}

void Grouper::sort_runs() {
    rank_items(
        states_, [](const Bound& state) { return state.layout->id(); }, keyed_, state_order_);
    rank_items(
        meshes_, [](const MeshState& mesh) { return mesh.geometry ? mesh.geometry->id() : 0; },
        keyed_, mesh_order_);

    const auto counting_sort = [this](std::size_t keys, const auto& key) {
        counts_.assign(keys, 0);
        for (const Run& run : runs_) ++counts_[key(run)];
        std::uint32_t first = 0;
        for (std::uint32_t& count : counts_) first += std::exchange(count, first);
        sorted_.resize(runs_.size());
        for (const Run& run : runs_) sorted_[counts_[key(run)]++] = run;
        runs_.swap(sorted_);
    };
    const std::size_t pairs = states_.size() * meshes_.size();
    if (pairs == 1) return;
    if (pairs <= 2 * runs_.size()) {
        const std::size_t meshes = meshes_.size();
        counting_sort(pairs, [&](const Run& run) {
            return state_order_[run.state] * meshes + mesh_order_[run.mesh];
        });
    } else {
        counting_sort(meshes_.size(), [&](const Run& run) { return mesh_order_[run.mesh]; });
        counting_sort(states_.size(), [&](const Run& run) { return state_order_[run.state]; });
    }
}

void Grouper::emit(Batcher& batcher) {
    sort_runs();
    for (auto run = runs_.begin(); run != runs_.end();) {
        const std::uint32_t state_index = run->state;
        const std::uint32_t mesh_index = run->mesh;
        const Bound& state = *states_[state_index];
        const MeshState& mesh = *meshes_[mesh_index];
        const std::size_t size = state.object_size;
        const std::size_t stride = state.object_stride;

        const Batcher::Room room = batcher.open(state, mesh.binding, mesh.arguments, run->count);
        const std::uint32_t capacity = state.merges ? room.count : 1;
        std::byte* target = room.data;
        std::uint32_t count = 0;
        for (; run != runs_.end() && run->state == state_index && run->mesh == mesh_index &&
               run->count <= capacity - count;
             ++run) {
            for (std::uint32_t i = 0; i < run->count; ++i, target += stride)
                copy_in_pieces(target, run->objects + i * size, size);
            count += run->count;
        }
        batcher.close(count);
    }
    reset();
}

}  // namespace sky::detail
