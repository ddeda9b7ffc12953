// Allocations in a steady frame, and the memory that a device keeps.
#include "base/seconds.h"
#include "draws/ours.h"
#include "harness/heap_watch.h"
#include "suites/passes.h"
#include "suites/suites.h"

namespace bench {
namespace {

void run_some_frames(Work& work, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        work.prepare();
        work.recycle();
        work.submit();
        work.finish();
    }
}

void count_allocations(Session& session, const Contest& contest) {
    const auto per_frame = [frames = session.sized(10, 2)](Work& work) {
        run_some_frames(work, 4);
        const HeapWatch watch;
        run_some_frames(work, frames);
        return static_cast<double>(HeapWatch::allocations()) / frames;
    };
    session.report({.unit = "per frame",
                    .value = per_frame(*contest.ours),
                    .baseline = per_frame(*contest.baseline)});
}

void count_in_scene(Session& session, Variety variety, sky::Order order) {
    const Scene scene(variety, session.sized(usual_object_count, 50));
    count_allocations(session, {draw_scene(session.gpu(), scene, order),
                                session.baselines().draw(scene, Technique::instanced)});
}

void count_in_passes(Session& session) {
    const std::uint32_t passes = session.sized(50, 5);
    count_allocations(
        session, {chain_passes(session.gpu(), passes), session.baselines().chain_passes(passes)});
}

void count_in_dispatches(Session& session) {
    const Stirring job{.dispatches = session.sized(50, 5)};
    count_allocations(session, {dispatch(session.gpu(), job), session.baselines().dispatch(job)});
}

// A new device draws one object, then a million for a few frames, and then one again.
void run_spike(Session& session) {
    const Scene calm(Variety::same, 1);
    const Scene spike(Variety::mixed, session.sized(1'000'000, 200));
    const HeapWatch watch;
    sky::Device gpu(session.device_desc());
    const auto megabytes = [&] {
        const auto upload_bytes = static_cast<std::int64_t>(gpu.statistics().upload_bytes);
        return static_cast<double>(HeapWatch::bytes() + upload_bytes) / (1U << 20U);
    };
    const WorkPtr idle = draw_scene(gpu, calm, sky::Order::kept);
    run_some_frames(*idle, 4);
    const double before = megabytes();
    run_some_frames(*draw_scene(gpu, spike, sky::Order::free), 2);
    const double peak = megabytes();
    const double end = sky::seconds_now() + (session.quick() ? 0 : 3.2);
    do {
        run_some_frames(*idle, 1);
        pause_for(1.0 / 60);
    } while (sky::seconds_now() < end);
    session.report({.unit = "MB", .value = before, .baseline = peak});
    session.report({"after-spike", "MB", megabytes(), peak, before});
}

}  // namespace

void add_memory_benchmarks(Benchmarks& all) {
    add(all, "memory/allocations/same", count_in_scene, Variety::same, sky::Order::kept);
    add(all, "memory/allocations/mixed", count_in_scene, Variety::mixed, sky::Order::free);
    add(all, "memory/allocations/ordered", count_in_scene, Variety::mixed, sky::Order::kept);
    add(all, "memory/allocations/passes", count_in_passes);
    add(all, "memory/allocations/dispatches", count_in_dispatches);
    add(all, "memory/idle", run_spike);
}

}  // namespace bench
