#pragma once

#include <atomic>
#include <cstddef>
#include <stdexcept>

namespace viewer {

/// How far a load has got. The loading threads write it, and the window's thread reads it.
class Progress {
public:
    /// Starts a stage of `steps` steps. Its name must be a literal.
    void begin(const char* stage, std::size_t steps) {
        stage_ = stage;
        done_ = 0;
        steps_ = steps;
    }

    /// Counts one step. Throws once the load is cancelled, which ends it.
    void step() {
        if (cancelled_) throw std::runtime_error("The load was cancelled.");
        ++done_;
    }

    void cancel() { cancelled_ = true; }

    [[nodiscard]] const char* stage() const { return stage_; }

    /// Of the stage, from 0 to 1.
    [[nodiscard]] float fraction() const {
        const std::size_t steps = steps_;
        return steps == 0 ? 0 : static_cast<float>(done_) / static_cast<float>(steps);
    }

private:
    std::atomic<const char*> stage_ = "Reading";
    std::atomic<std::size_t> done_ = 0;
    std::atomic<std::size_t> steps_ = 0;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace viewer
