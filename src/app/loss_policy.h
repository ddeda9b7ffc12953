#pragma once

#include <skyblue/clock.h>
#include <skyblue/error.h>

#include <cstdint>

namespace sky::detail {

/// Decides whether a program may go on after an error.
class LossPolicy {
public:
    explicit LossPolicy(bool recoverable, TickSource source = TickSource::system());

    /// Logs a lost device that is worth making again. Throws for any other error, and for the
    /// fourth loss in a row. A minute with finished frames and no loss ends a row.
    void forgive(const Error& error);

    void note_finished_frame() noexcept { progressed_ = true; }

private:
    bool recoverable_;
    bool progressed_ = false;
    std::uint32_t losses_ = 0;
    Clock since_loss_;
};

}  // namespace sky::detail
