#include <skyblue/clock.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "backend/waiting.h"
#include "base/text.h"

namespace sky {

TickSource TickSource::system() {
    using Steady = std::chrono::steady_clock;
    return {.now = [] { return std::int64_t{Steady::now().time_since_epoch().count()}; },
            .per_second = Steady::period::den / Steady::period::num};
}

Clock::Clock(double max_delta, TickSource source)
    : source_(std::move(source)), max_delta_(max_delta) {
    if (!(max_delta > 0)) {
        fail(ErrorCode::invalid_argument, "A clock's max_delta must be positive, not ", max_delta,
             ".");
    }
    reset();
}

void Clock::reset() {
    last_reading_ = source_.now();
    since_tick_ = total_ = delta_ = 0;
    running_ = true;
}

void Clock::stop() {
    collect();
    running_ = false;
}

void Clock::start() {
    collect();
    running_ = true;
}

void Clock::tick() {
    collect();
    delta_ = std::exchange(since_tick_, 0);
    total_ += delta_;
}

double Clock::total() const noexcept {
    return static_cast<double>(total_) / static_cast<double>(source_.per_second);
}

double Clock::delta() const noexcept {
    return std::min(static_cast<double>(delta_) / static_cast<double>(source_.per_second),
                    max_delta_);
}

void Clock::collect() {
    const std::int64_t now = source_.now();
    // A counter may step back when a thread changes cores or the machine wakes.
    if (running_) since_tick_ += std::max<std::int64_t>(now - last_reading_, 0);
    last_reading_ = now;
}

FixedStep::FixedStep(double seconds, std::uint32_t max_steps)
    : seconds_(seconds), max_steps_(max_steps) {
    if (!(seconds > 0) || max_steps == 0) {
        fail(ErrorCode::invalid_argument,
             "A fixed step needs a positive length and max_steps, not ", seconds, " s and ",
             max_steps, ".");
    }
}

std::uint32_t FixedStep::advance(double delta) {
    // Without it, rounding would now and then put off the step of a frame exactly one step long.
    constexpr double tolerance = 1e-9;
    const double steps = spare_steps_ + (std::max(delta, 0.0) / seconds_);
    const double whole = std::floor(steps + tolerance);
    spare_steps_ = std::max(steps - whole, 0.0);
    return static_cast<std::uint32_t>(std::min<double>(whole, max_steps_));
}

bool FrameRate::add(double seconds) noexcept {
    constexpr double period = 0.5;
    sum_ += seconds;
    ++count_;
    if (sum_ < period) return false;
    mean_ = sum_ / count_;
    sum_ = 0;
    count_ = 0;
    return true;
}

FrameLimiter::FrameLimiter(double per_second, TickSource source) : source_(std::move(source)) {
    set_rate(per_second);
}

void FrameLimiter::set_rate(double per_second) {
    constexpr double slowest = 0.001;
    if (per_second != 0 && !(per_second >= slowest)) {
        fail(ErrorCode::invalid_argument, "A frame rate limit must be 0, for none, or at least ",
             slowest, ", not ", per_second, ".");
    }
    if (per_second != rate_) due_.reset();
    rate_ = per_second;
}

double FrameLimiter::remaining() const {
    if (!due_) return 0;
    return static_cast<double>(std::max<std::int64_t>(*due_ - source_.now(), 0)) /
           static_cast<double>(source_.per_second);
}

bool FrameLimiter::wait_for_frame_or_message() {
    for (double seconds = remaining(); seconds > 0; seconds = remaining()) {
        const backend::Woken woken = backend::nap(seconds, backend::Wake::on_gpu_or_message);
        if (woken != backend::Woken::timed_out) return woken == backend::Woken::finished;
    }
    return true;
}

void FrameLimiter::begin_frame() {
    if (rate_ == 0) return;
    const std::int64_t period = std::llround(static_cast<double>(source_.per_second) / rate_);
    const std::int64_t now = source_.now();
    const bool on_time = due_ && now >= *due_ - period && now < *due_ + period;
    due_ = (on_time ? *due_ : now) + period;
}

}  // namespace sky
