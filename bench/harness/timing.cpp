#include "harness/timing.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/seconds.h"

namespace bench {
namespace {

using sky::seconds_now;

// A run this long does not notice that another work has emptied the caches.
constexpr double long_run_seconds = 0.015;

// Slow works get fewer rounds.
constexpr double patience_seconds = 1;
constexpr std::uint32_t fewest_rounds = 3;

struct Samples {
    std::vector<double> whole;
    std::vector<double> cpu;
    double last_whole = 0;
};

double time_whole_run(Work& work) {
    work.prepare();
    const double start = seconds_now();
    work.recycle();
    work.submit();
    work.finish();
    return seconds_now() - start;
}

// A library may recycle a frame while it waits for it, which would hide that cost. So the GPU is
// given time to finish unwatched, and the recycling is timed by itself.
double time_cpu_run(Work& work, double whole_seconds) {
    work.prepare();
    work.recycle();
    const double start = seconds_now();
    work.submit();
    const double submitting = seconds_now() - start;
    pause_for(1.25 * whole_seconds - submitting);
    const double resumed = seconds_now();
    work.recycle();
    const double recycling = seconds_now() - resumed;
    work.finish();
    return submitting + recycling;
}

void take_turn(Work& work, const Plan& plan, Samples& samples) {
    if (samples.last_whole < long_run_seconds) time_whole_run(work);
    const double end = seconds_now() + plan.seconds_per_turn;
    do {
        samples.last_whole = time_whole_run(work);
        samples.whole.push_back(samples.last_whole);
        if (plan.cpu) samples.cpu.push_back(time_cpu_run(work, samples.last_whole));
    } while (seconds_now() < end);
}

}  // namespace

std::vector<Timing> time_in_turns(std::span<Work* const> works, const Plan& plan) {
    // The first run of each compiles its pipelines and fills its pools.
    std::vector<Samples> samples(works.size());
    for (std::size_t i = 0; i < works.size(); ++i)
        samples[i].last_whole = time_whole_run(*works[i]);
    const double start = seconds_now();
    for (std::uint32_t round = 0; round < plan.rounds; ++round) {
        for (std::size_t i = 0; i < works.size(); ++i) take_turn(*works[i], plan, samples[i]);
        if (round + 1 >= fewest_rounds && seconds_now() > start + patience_seconds) break;
    }
    std::vector<Timing> timings;
    timings.reserve(samples.size());
    for (const Samples& taken : samples)
        timings.push_back({median(taken.whole), median(taken.cpu)});
    return timings;
}

void pause_for(double seconds) {
    constexpr double worth_a_sleep = 0.01;
    const double end = seconds_now() + seconds;
    if (seconds > worth_a_sleep)
        std::this_thread::sleep_for(std::chrono::duration<double>(seconds - worth_a_sleep / 2));
    while (seconds_now() < end) std::this_thread::yield();
}

double median(std::vector<double> values) {
    if (values.empty()) return 0;
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace bench
