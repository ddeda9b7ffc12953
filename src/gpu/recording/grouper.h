#pragma once

#include "gpu/recording/batcher.h"
#include "gpu/resources/mesh.h"

namespace sky::detail {

/// Holds the draws of a pass whose order is free, in ordinary memory, and hands them to the batcher
/// grouped by pipeline, material and mesh. Counting sorts make that linear in the draws.
class Grouper {
public:
    void reset() noexcept;

    /// Whether `open` can take such a draw as it is. If not, call `admit` first.
    [[nodiscard]] bool is_ready_for(const Bound& state, const MeshDraw& mesh) const {
        return state.ranked_at == round_ && mesh.id < mesh_marks_.size() &&
               mesh_marks_[mesh.id].round == round_ && next_ < roomy_end_ && next_run_ != runs_end_;
    }
    void admit(Bound& state, const MeshState& mesh);

    /// As Batcher::open and Batcher::close. Objects lie `state.object_size` apart, and `end` is
    /// just past the last.
    Batcher::Room open(const Bound& state, const MeshDraw& mesh) {
        *next_run_ = {next_, state.rank, mesh_marks_[mesh.id].rank};
        // Working out how many really fit would cost a division for each draw.
        return {next_, state.object_size <= margin / many ? many : 1};
    }
    void close(std::uint32_t count, std::byte* end) {
        next_run_++->count = count;
        next_ = end;
    }

    void flush(Batcher& batcher) {
        if (!states_.empty()) emit(batcher);
    }

private:
    /// A chunk has this much after `roomy_end_`, so a run that starts before that fits.
    static constexpr std::uint32_t margin = max_object_size;
    static constexpr std::uint32_t many = 128;

    struct Run {
        const std::byte* objects = nullptr;
        std::uint32_t state = 0;
        std::uint32_t mesh = 0;
        std::uint32_t count = 0;
    };
    struct MeshMark {
        std::uint64_t round = 0;
        std::uint32_t rank = 0;
    };
    /// A run in sorted order, as `emit` needs it.
    struct Sorted {
        const std::byte* objects = nullptr;
        std::uint32_t count = 0;
    };
    struct Group {
        const Bound* state = nullptr;
        const MeshState* mesh = nullptr;
        std::uint32_t end = 0;  ///< In `sorted_`.
    };

    [[nodiscard]] std::span<Run> runs() { return {runs_.data(), next_run_}; }
    void sort_by_pair();
    void sort_twice();
    void emit(Batcher& batcher);

    std::uint64_t round_ = 1;
    std::vector<const Bound*> states_;
    std::vector<const MeshState*> meshes_;
    std::vector<MeshMark> mesh_marks_;
    std::vector<Run> runs_;
    Run* next_run_ = nullptr;
    Run* runs_end_ = nullptr;
    Scratch objects_;
    std::byte* next_ = nullptr;
    std::byte* roomy_end_ = nullptr;

    // Working memory of the sorts.
    std::vector<Run> by_mesh_;
    std::vector<Sorted> sorted_;
    std::vector<Group> groups_;
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> state_order_;
    std::vector<std::uint32_t> mesh_order_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> keyed_;
};

}  // namespace sky::detail
