#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace sky {

/// The time of one frame, in seconds.
struct Time {
    double total = 0;  ///< Since the first frame, without the pauses.
    double delta = 0;  ///< Since the frame before. Never negative, and clamped after a stall.
    /// With a fixed step: how far this frame lies between the last step and the next, from 0 to 1.
    double blend = 0;
    std::uint64_t frame = 0;  ///< Counts from 0.
};

/// A counter that a clock reads.
struct TickSource {
    std::function<std::int64_t()> now;
    std::int64_t per_second = 1;

    /// The system's performance counter.
    static TickSource system();
};

/// A stopwatch for a loop. It counts whole ticks, so it is as fine after a month as at first.
class Clock {
public:
    /// A running clock at zero. No delta will be longer than `max_delta` seconds.
    explicit Clock(double max_delta = 0.25, TickSource source = TickSource::system());

    /// Runs from zero again, and forgets earlier pauses.
    void reset();
    /// Pauses. The time until `start` does not count.
    void stop();
    /// Ends a pause.
    void start();
    [[nodiscard]] bool running() const noexcept { return running_; }

    /// Reads the counter. Call it once a frame.
    void tick();
    /// The seconds from the reset to the last tick, without the pauses.
    [[nodiscard]] double total() const noexcept;
    /// The seconds between the last two ticks, without the pauses.
    [[nodiscard]] double delta() const noexcept;

private:
    void collect();

    TickSource source_;
    double max_delta_;
    std::int64_t last_reading_ = 0;
    std::int64_t since_tick_ = 0;
    std::int64_t total_ = 0;
    std::int64_t delta_ = 0;
    bool running_ = true;
};

/// Cuts frames of any length into steps of one length.
class FixedStep {
public:
    /// After a slow frame, the time beyond `max_steps` is dropped.
    explicit FixedStep(double seconds, std::uint32_t max_steps = 8);

    /// Adds a frame's time, and returns the number of steps that are due.
    std::uint32_t advance(double delta);
    /// The time that is left over, as a share of a step.
    [[nodiscard]] double blend() const noexcept { return spare_steps_; }

private:
    double seconds_;
    std::uint32_t max_steps_;
    double spare_steps_ = 0;
};

/// Averages frame times over half a second.
class FrameRate {
public:
    /// Counts a frame. Returns true if that gave a new average.
    bool add(double seconds) noexcept;

    /// The mean time of a frame. 0 until there is an average.
    [[nodiscard]] double seconds() const noexcept { return mean_; }
    /// Frames a second. 0 until there is an average.
    [[nodiscard]] double per_second() const noexcept { return mean_ > 0 ? 1 / mean_ : 0; }

private:
    double mean_ = 0;
    double sum_ = 0;
    std::uint32_t count_ = 0;
};

/// Holds a loop to a rate, asleep on a high-resolution timer.
class FrameLimiter {
public:
    /// A rate of 0 sets no limit.
    explicit FrameLimiter(double per_second = 0, TickSource source = TickSource::system());

    /// Changes the rate, from the next frame on.
    void set_rate(double per_second);
    [[nodiscard]] double rate() const noexcept { return rate_; }

    /// The seconds until the next frame is due.
    [[nodiscard]] double remaining() const;
    /// Sleeps until then, but gives up and returns false if this thread gets a window message.
    bool wait_for_frame_or_message();
    /// Notes that a frame begins. One that is slightly late does not delay those after it.
    void begin_frame();

private:
    TickSource source_;
    double rate_ = 0;
    std::optional<std::int64_t> due_;
};

}  // namespace sky
