#pragma once

#include <skyblue/command_list.h>
#include <skyblue/statistics.h>

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

namespace sky::detail {

/// A pass or a named scope of one list.
struct Scope {
    std::string_view name;
    std::uint32_t depth = 0;
    double cpu_begin = 0;
    double cpu_end = 0;
};

/// Keeps the scope times of recent frames. Thread-safe.
class Profiler {
public:
    /// Adds a list that has run. Scope i ran from `gpu[2 * i]` to `gpu[2 * i + 1]` seconds.
    void add(std::uint64_t frame, Queue queue, double submitted_at, std::span<const Scope> scopes,
             std::span<const double> gpu);
    void finish_frames_before(std::uint64_t frame) { unfinished_frame_ = frame; }

    [[nodiscard]] std::vector<ScopeTime> newest_frame() const;
    void save_trace(const Path& file) const;

    std::atomic<bool> enabled = false;

private:
    struct Event {
        ScopeTime time;
        Queue queue = Queue::direct;
        double cpu_begin = 0;
        double gpu_begin = 0;
    };
    struct FrameEvents {
        std::uint64_t frame = 0;
        std::vector<Event> events;
    };

    mutable std::mutex mutex_;
    std::vector<FrameEvents> frames_;  ///< A ring, indexed by frame number.
    std::array<double, 3> queue_busy_until_{};
    std::atomic<std::uint64_t> unfinished_frame_ = 0;
};

}  // namespace sky::detail
