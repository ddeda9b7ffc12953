#include "app/loss_policy.h"

#include <skyblue/log.h>

#include <utility>

#include "base/text.h"

namespace sky::detail {
namespace {

// Windows itself gives up, with a stop error, after five GPU hangs within a minute.
constexpr std::uint32_t most_losses = 3;
constexpr double quiet_seconds = 60;

}  // namespace

LossPolicy::LossPolicy(bool recoverable, TickSource source)
    : recoverable_(recoverable), since_loss_(quiet_seconds, std::move(source)) {}

void LossPolicy::forgive(const Error& error) {
    if (error.code() != ErrorCode::device_lost || !recoverable_) throw error;
    since_loss_.tick();
    if (std::exchange(progressed_, false) && since_loss_.delta() >= quiet_seconds) losses_ = 0;
    if (++losses_ > most_losses) {
        fail(ErrorCode::device_lost, "The device was lost ", losses_,
             " times in a row, so the program gives up. Look for a shader that runs too long or "
             "reads out of bounds, or update the graphics driver. The last report:\n",
             error.what());
    }
    log(Severity::warning, concat(error.what(), "\nMaking the device again."));
}

}  // namespace sky::detail
