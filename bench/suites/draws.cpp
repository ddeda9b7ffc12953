#include "draws/ours.h"
#include "suites/suites.h"

namespace bench {
namespace {

using sky::Order;

constexpr std::uint32_t quick_object_count = 200;

Scene make_scene(const Session& session, Variety variety, std::uint32_t count = usual_object_count,
                 std::uint32_t bytes = usual_object_bytes) {
    return Scene(variety, session.sized(count, quick_object_count), bytes);
}

Unit per_object(const Scene& scene) { return nanoseconds_each("ns/object", scene.count()); }

struct DrawCase {
    std::string_view name;
    Variety variety;
    Order order = Order::kept;
    Feed feed = Feed::stream;
    bool can_merge = true;  ///< If not, instancing is no limit to compare with.
    std::uint32_t count = usual_object_count;
};

void against_hand_written(Session& session, const DrawCase& test) {
    if (test.feed == Feed::bindless && !session.gpu().capabilities().bindless) return;
    const Scene scene = make_scene(session, test.variety, test.count);
    Contest contest{draw_scene(session.gpu(), scene, test.order, test.feed),
                    session.baselines().draw(scene, Technique::per_draw)};
    if (test.can_merge) contest.limit = session.baselines().draw(scene, Technique::instanced);
    session.run_frames(contest, per_object(scene));
}

void bundle_against_recording(Session& session) {
    const Scene scene = make_scene(session, Variety::mixed);
    session.run_frames(
        {replay_scene(session.gpu(), scene), draw_scene(session.gpu(), scene, Order::free)},
        microseconds);
}

void large_bundle_against_small(Session& session) {
    const Scene scene = make_scene(session, Variety::mixed);
    const Scene larger(Variety::mixed, 10 * scene.count());
    const Contest contest{replay_scene(session.gpu(), larger), replay_scene(session.gpu(), scene)};
    const Outcome outcome = session.time(contest, true);
    const WorkPtr reference = session.baselines().draw(larger, Technique::instanced);
    reference->submit();
    reference->finish();
    Session::expect_equal(*contest.ours, *reference);
    session.report_frames(outcome, microseconds);
}

void threads_against_one(Session& session) {
    const Scene scene = make_scene(session, Variety::mixed);
    session.run_frames({draw_scene_on_threads(session.gpu(), scene, 8),
                        draw_scene(session.gpu(), scene, Order::kept)},
                       per_object(scene));
}

void set_against_hand_written(Session& session, Variety variety, Feed feed) {
    const Scene scene = make_scene(session, variety);
    session.run_frames({draw_scene_with_set(session.gpu(), scene, feed),
                        session.baselines().draw(scene, Technique::per_draw)},
                       per_object(scene));
}

// The baseline is Skyblue's own cost for each object of the usual scene.
void against_usual_size(Session& session, Variety variety, std::uint32_t count,
                        std::uint32_t bytes) {
    const Order order = variety == Variety::mixed ? Order::free : Order::kept;
    const Scene usual = make_scene(session, variety);
    const Scene scene = make_scene(session, variety, count, bytes);
    const Contest contest{draw_scene(session.gpu(), scene, order),
                          draw_scene(session.gpu(), usual, order),
                          session.baselines().draw(scene, Technique::instanced)};
    Outcome outcome = session.time(contest, true);
    Session::expect_equal(*contest.ours, *contest.limit);
    const double scale = static_cast<double>(scene.count()) / usual.count();
    outcome.baseline = {outcome.baseline.whole * scale, outcome.baseline.cpu * scale};
    session.report_frames(outcome, per_object(scene));
}

}  // namespace

void add_draw_benchmarks(Benchmarks& all) {
    for (const DrawCase& test : std::initializer_list<DrawCase>{
             {"same", Variety::same},
             {"mixed", Variety::mixed, Order::free},
             {"sorted", Variety::sorted},
             {"unique", Variety::unique},
             {.name = "unique-bindless", .variety = Variety::unique, .feed = Feed::bindless},
             {.name = "ordered", .variety = Variety::mixed, .can_merge = false},
             {.name = "cbuffer",
              .variety = Variety::same,
              .feed = Feed::cbuffer,
              .can_merge = false},
             {.name = "tiny", .variety = Variety::same, .can_merge = false, .count = 1}}) {
        add(all, "draws/" + std::string(test.name), against_hand_written, test);
    }
    add(all, "draws/bundle", bundle_against_recording);
    add(all, "draws/bundle-10x", large_bundle_against_small);
    add(all, "draws/threads", threads_against_one);
    add(all, "wide/set/constants", set_against_hand_written, Variety::same, Feed::cbuffer);
    add(all, "wide/set/texture", set_against_hand_written, Variety::mixed, Feed::stream);
}

void add_scaling_benchmarks(Benchmarks& all) {
    for (const Variety variety : {Variety::same, Variety::mixed}) {
        const std::string group = variety == Variety::same ? "scaling/same/" : "scaling/mixed/";
        for (const std::uint32_t count : {100, 1'000, 100'000, 1'000'000})
            add(all, group + std::to_string(count), against_usual_size, variety, count,
                usual_object_bytes);
        for (const std::uint32_t bytes : {16, 256})
            add(all, group + std::to_string(bytes) + "-bytes", against_usual_size, variety,
                usual_object_count, bytes);
    }
}

}  // namespace bench
