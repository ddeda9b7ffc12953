#include <skyblue/clock.h>

#include <cmath>

#include "app/loss_policy.h"
#include "support/support.h"

namespace {

using doctest::Approx;

// A counter that moves only when told to, at the rate of the performance counter.
class FakeTicks {
public:
    sky::TickSource source() {
        return {[this] { return now_; }, per_second};
    }
    void pass(double seconds) { now_ += std::llround(seconds * per_second); }

private:
    static constexpr std::int64_t per_second = 10'000'000;
    std::int64_t now_ = 123'456'789;
};

}  // namespace

TEST_CASE("a clock leaves pauses out, and reset forgets them") {
    FakeTicks ticks;
    sky::Clock clock(10, ticks.source());
    ticks.pass(1);
    clock.stop();
    ticks.pass(100);
    clock.stop();
    CHECK(!clock.running());
    clock.start();
    ticks.pass(1);
    clock.start();
    ticks.pass(1);
    clock.tick();
    CHECK(clock.total() == 3);
    CHECK(clock.delta() == 3);

    clock.stop();
    ticks.pass(5);
    clock.tick();
    CHECK(clock.total() == 3);
    CHECK(clock.delta() == 0);

    clock.reset();
    CHECK(clock.total() == 0);
    ticks.pass(2);
    clock.tick();
    CHECK(clock.total() == 2);
}

TEST_CASE("a delta is never negative, and is clamped after a stall") {
    FakeTicks ticks;
    sky::Clock clock(0.25, ticks.source());
    ticks.pass(-1);
    clock.tick();
    CHECK(clock.delta() == 0);
    ticks.pass(30);
    clock.tick();
    CHECK(clock.delta() == 0.25);
    CHECK(clock.total() == 30);
    test::error_of(sky::ErrorCode::invalid_argument, [] { sky::Clock{0}; });
}

TEST_CASE("a clock is still smooth after 30 days") {
    FakeTicks ticks;
    sky::Clock clock(0.25, ticks.source());
    ticks.pass(30 * 86400);
    clock.tick();
    for (int frame = 0; frame < 100; ++frame) {
        const double before = clock.total();
        ticks.pass(0.0001);
        clock.tick();
        CHECK(clock.delta() == 0.0001);
        CHECK(std::abs(clock.total() - before - 0.0001) < 1e-9);
    }
}

TEST_CASE("fixed steps keep the remainder, and catch up only so far") {
    sky::FixedStep step(0.01, 4);
    CHECK(step.advance(0.004) == 0);
    CHECK(step.blend() == Approx(0.4));
    CHECK(step.advance(0.021) == 2);
    CHECK(step.blend() == Approx(0.5));
    CHECK(step.advance(1e12) == 4);
    CHECK(step.advance(0) == 0);
    test::error_of(sky::ErrorCode::invalid_argument, [] { sky::FixedStep{-1}; });
}

TEST_CASE("frames that are a whole number of steps long never miss one") {
    sky::FixedStep step(1.0 / 180);
    int uneven = 0;
    for (int frame = 0; frame < 100'000; ++frame) uneven += step.advance(1.0 / 60) != 3 ? 1 : 0;
    CHECK(uneven == 0);
}

TEST_CASE("the frame rate is the mean of half a second") {
    sky::FrameRate rate;
    CHECK(!rate.add(0.125));
    CHECK(rate.per_second() == 0);
    CHECK(rate.add(0.375));
    CHECK(rate.seconds() == 0.25);
    CHECK(rate.per_second() == 4);
}

TEST_CASE("the limiter keeps its beat after a late frame, and does not race after a stall") {
    FakeTicks ticks;
    sky::FrameLimiter limiter(100, ticks.source());
    CHECK(limiter.remaining() == 0);
    limiter.begin_frame();
    ticks.pass(0.004);
    CHECK(limiter.remaining() == Approx(0.006));
    ticks.pass(0.008);
    limiter.begin_frame();
    CHECK(limiter.remaining() == Approx(0.008));
    ticks.pass(5);
    limiter.begin_frame();
    CHECK(limiter.remaining() == Approx(0.01));
    limiter.set_rate(0);
    limiter.begin_frame();
    CHECK(limiter.wait_for_frame_or_message());
    test::error_of(sky::ErrorCode::invalid_argument, [&] { limiter.set_rate(-30); });
}

TEST_CASE("a lost device is forgiven three times in a row, and again after a good minute") {
    const test::LogCapture log;
    const sky::Error lost(sky::ErrorCode::device_lost, "the reason");
    FakeTicks ticks;
    sky::detail::LossPolicy losses(true, ticks.source());
    for (int row = 0; row < 2; ++row) {
        losses.note_finished_frame();
        ticks.pass(61);
        for (int loss = 0; loss < 3; ++loss) losses.forgive(lost);
    }
    // Time alone does not help: a frame that hangs the GPU takes long, too.
    ticks.pass(61);
    const std::string message =
        test::error_of(sky::ErrorCode::device_lost, [&] { losses.forgive(lost); });
    test::check_contains(message, "4 times");
    test::check_contains(message, "the reason");
    test::error_of(sky::ErrorCode::device_lost,
                   [&] { sky::detail::LossPolicy(false).forgive(lost); });
}
