#include "model/program.h"

#include <skyblue/error.h>

#include <algorithm>
#include <future>

#include "model/plan.h"

namespace model {
namespace {

constexpr std::uint32_t rounds = 16;

struct Choice {
    void (*plan)(Plan&);
    Word weight;
    sky::Queue least;  ///< The weakest queue that can run it.
};

using enum sky::Queue;
constexpr std::array<Choice, 20> choices{{
    {plan_buffer, 5, copy},          {plan_texture, 4, copy},      {plan_mesh, 3, copy},
    {plan_material, 3, copy},        {plan_bundle, 2, copy},       {plan_drop, 9, copy},
    {plan_eviction, 1, copy},        {plan_update, 14, copy},      {plan_index_update, 3, copy},
    {plan_copy, 14, copy},           {plan_read, 12, copy},        {plan_set_counter, 2, copy},
    {plan_copy_counter, 3, copy},    {plan_dispatch, 16, compute}, {plan_pass, 6, direct},
    {plan_set, 6, direct},           {plan_draws, 16, direct},     {plan_transient_draw, 4, direct},
    {plan_indirect_draw, 6, direct}, {plan_replay, 8, direct},
}};

void plan_any_step(Plan& plan) {
    constexpr Word heaviest = std::ranges::max(choices, {}, &Choice::weight).weight;
    for (;;) {
        const Choice& choice = choices.at(plan.below(choices.size()));
        if (plan.script.queue > choice.least || plan.below(heaviest) >= choice.weight) continue;
        choice.plan(plan);
        return;
    }
}

Script plan_list(Plan& plan) {
    constexpr std::array queues{direct, direct, direct, compute, copy};
    plan.script = {.queue = queues.at(plan.below(queues.size())),
                   .closed_early = plan.one_in(2),
                   .discarded = plan.one_in(10)};
    for (Word left = plan.between(1, 16); left > 0; --left) plan_any_step(plan);
    plan.pass = {};
    return std::exchange(plan.script, {});
}

Script plan_first_stock(Plan& plan) {
    for (int i = 0; i < 3; ++i) {
        for (const auto make : {plan_buffer, plan_texture, plan_mesh, plan_material}) make(plan);
    }
    return std::exchange(plan.script, {});
}

Script plan_reading_all(Plan& plan) {
    for (const std::shared_ptr<Resource>& resource : plan.resources) {
        for (Word part = 0; part < resource->parts.size(); ++part) {
            const Place place{resource, part % resource->shape.mips, part / resource->shape.mips};
            plan_read(plan, place, place.whole());
        }
    }
    return std::exchange(plan.script, {});
}

class Runner {
public:
    Runner(sky::Device& gpu, const Shaders& shaders, Outcome& outcome)
        : gpu_(gpu), shaders_(shaders), outcome_(outcome) {}

    /// Records lists, last first or all at once, and submits them in order.
    void run(std::vector<Script> scripts, bool threaded) {
        for (const Script& script : scripts) note(script);
        std::vector<sky::CommandList> lists(scripts.size());
        std::vector<std::future<std::vector<Expectation>>> recordings;
        recordings.reserve(scripts.size());
        for (std::size_t i = 0; i < scripts.size(); ++i) {
            recordings.push_back(std::async(threaded ? std::launch::async : std::launch::deferred,
                                            [&, i] { return record(scripts[i], lists[i]); }));
        }
        for (std::size_t i = scripts.size(); i-- > 0;) recordings[i].wait();
        for (std::size_t i = 0; i < scripts.size(); ++i) {
            std::vector<Expectation> reads = recordings[i].get();
            if (scripts[i].discarded) continue;
            gpu_.submit(lists[i]);
            std::ranges::move(reads, std::back_inserter(pending_));
        }
    }

    /// Compares the oldest reads: all of them, or those that have arrived.
    void compare(bool wait) {
        auto next = pending_.begin();
        for (; next != pending_.end() && (wait || next->readback.ready()); ++next) compare(*next);
        pending_.erase(pending_.begin(), next);
    }

private:
    std::vector<Expectation> record(Script& script, sky::CommandList& list) {
        list = gpu_.record(script.queue);
        Recording recording{gpu_, shaders_, list};
        for (Step& step : script.steps) {
            try {
                std::exchange(step.run, nullptr)(recording);
            } catch (const sky::Error& error) {
                throw std::runtime_error(sky::concat(step.text, ": ", error.what()));
            }
        }
        if (script.closed_early) list.close();
        return std::move(recording.expectations);
    }

    void compare(const Expectation& expected) {
        const Words actual = expected.readback.as<Word>();
        outcome_.words_compared += actual.size();
        if (actual == expected.words) return;
        const auto [got, wanted] = std::ranges::mismatch(actual, expected.words);
        if (got == actual.end() || wanted == expected.words.end())
            throw std::runtime_error(
                sky::concat(expected.step, ": ", actual.size(), " words came"));
        throw std::runtime_error(sky::concat(expected.step, ": word ", got - actual.begin(), " is ",
                                             *got, ", not ", *wanted));
    }

    void note(const Script& script) {
        constexpr std::array queues{"direct", "compute", "copy"};
        outcome_.steps += sky::concat(queues.at(static_cast<std::size_t>(script.queue)), " list",
                                      script.closed_early ? ", closed early" : "",
                                      script.discarded ? ", discarded\n" : "\n");
        for (const Step& step : script.steps) outcome_.steps += sky::concat("  ", step.text, "\n");
    }

    sky::Device& gpu_;
    const Shaders& shaders_;
    Outcome& outcome_;
    std::vector<Expectation> pending_;
};

}  // namespace

Outcome run_program(sky::Device& gpu, const Shaders& shaders, std::uint32_t seed,
                    bool paces_frames) {
    Outcome outcome;
    try {
        Plan plan(seed);
        Runner runner(gpu, shaders, outcome);
        runner.run({plan_first_stock(plan)}, false);
        for (plan.round = 1; plan.round <= rounds; ++plan.round) {
            std::vector<Script> scripts(plan.between(1, 4));
            for (plan.list = 0; plan.list < scripts.size(); ++plan.list)
                scripts[plan.list] = plan_list(plan);
            if (paces_frames) gpu.begin_frame();
            runner.run(std::move(scripts), plan.one_in(2));
            if (paces_frames) gpu.end_frame();
            runner.compare(false);
        }
        runner.run({plan_reading_all(plan)}, false);
        runner.compare(true);
    } catch (const std::runtime_error& error) {
        outcome.failure = error.what();
    }
    return outcome;
}

}  // namespace model
