#pragma once

#include "gpu/recording/batcher.h"
#include "gpu/resources/mesh.h"

namespace sky::detail {

/// Holds the draws of a pass whose order is free, in ordinary memory, and hands them to the batcher
/// grouped by pipeline, material and mesh. Two counting sorts make that linear in the draws.
class Grouper {
public:
    explicit Grouper(Journal& journal) : journal_(journal) {}

    void reset() noexcept;

    /// As Batcher::open and Batcher::close. Objects lie `state.object_size` apart.
    Batcher::Room open(Bound& state, const MeshState& mesh) {
        if (state.ranked_at != round_) add_state(state);
        Journal::Mark& mark = journal_.mark(mesh);
        if (mark.rank >= meshes_.size() || meshes_[mark.rank] != &mesh) {
            mark.rank = static_cast<std::uint32_t>(meshes_.size());
            meshes_.push_back(&mesh);
        }
        if (room_ < state.object_size) open_chunk();
        runs_.push_back({next_, state.rank, mark.rank, 0});
        object_size_ = state.object_size;
        // Working out how many really fit would cost a division for each draw.
        const bool roomy = room_ >= std::size_t{object_size_} * many;
        return {next_, roomy ? many : 1};
    }

    void close(std::uint32_t count) {
        runs_.back().count = count;
        next_ += std::size_t{count} * object_size_;
        room_ -= std::size_t{count} * object_size_;
    }

    void flush(Batcher& batcher) {
        if (!runs_.empty()) emit(batcher);
    }

private:
    static constexpr std::uint32_t many = 64;

    struct Run {
        const std::byte* objects = nullptr;
        std::uint32_t state = 0;
        std::uint32_t mesh = 0;
        std::uint32_t count = 0;
    };

    void add_state(Bound& state);
    void open_chunk();
    void sort_runs();
    void emit(Batcher& batcher);

    Journal& journal_;
    std::uint64_t round_ = 1;
    std::vector<const Bound*> states_;
    std::vector<const MeshState*> meshes_;
    std::vector<Run> runs_;
    Scratch objects_;
    std::byte* next_ = nullptr;
    std::size_t room_ = 0;
    std::uint32_t object_size_ = 0;

    // Working memory of the sorts.
    std::vector<Run> sorted_;
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> state_order_;
    std::vector<std::uint32_t> mesh_order_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> keyed_;
};

}  // namespace sky::detail
