#include "harness/session.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace bench {
namespace {

// The referee's null mode drops the draws, so there is no picture to compare.
bool results_are_real() {
    const char* mode = std::getenv("REFEREE_MODE");
    return mode == nullptr || std::string_view(mode) != "null";
}

}  // namespace

Session::Session(Options options)
    : options_(std::move(options)),
      desc_{.api = options_.api, .adapter = options_.adapter},
      gpu_(desc_),
      report_(gpu_.api(), gpu_.adapter().name, options_.json) {
    desc_.api = gpu_.api();
}

std::uint32_t Session::sized(std::uint32_t full, std::uint32_t most_if_quick) const {
    return quick() ? std::min(full, most_if_quick) : full;
}

Baselines& Session::baselines() {
    if (!baselines_) {
        const std::string adapter = std::to_string(gpu_.adapter().index);
        baselines_ = api() == sky::Api::d3d12 ? make_d3d12_baselines(adapter)
                                              : make_d3d11_baselines(adapter);
    }
    return *baselines_;
}

void Session::begin(std::string_view name) {
    name_ = name;
    // No benchmark may profit from the pools that another has filled.
    gpu_.wait_idle();
    gpu_.trim();
}

Plan Session::plan(bool cpu) const {
    return quick() ? Plan{.rounds = 1, .seconds_per_turn = 0, .cpu = cpu} : Plan{.cpu = cpu};
}

Outcome Session::time(const Contest& contest, bool cpu) const {
    std::vector<Work*> works{contest.ours.get(), contest.baseline.get()};
    if (contest.limit) works.push_back(contest.limit.get());
    const std::vector<Timing> timings = time_in_turns(works, plan(cpu));
    return {timings[0], timings[1], contest.limit ? std::optional(timings[2]) : std::nullopt};
}

void Session::expect_equal(Work& ours, Work& other) {
    if (!results_are_real()) return;
    const Digest expected = other.result();
    if (expected && ours.result() != expected)
        throw std::runtime_error("Skyblue's result differs from the one beside it.");
}

void Session::expect_equal(const Contest& contest) {
    expect_equal(*contest.ours, *contest.baseline);
    if (contest.limit) expect_equal(*contest.ours, *contest.limit);
}

void Session::report(const Outcome& outcome, Unit unit, double Timing::* figure,
                     std::string_view suffix) {
    const auto convert = [&](const Timing& timing) { return timing.*figure * unit.per_second; };
    report({std::string(suffix), unit.name, convert(outcome.ours), convert(outcome.baseline),
            outcome.limit ? std::optional(convert(*outcome.limit)) : std::nullopt});
}

void Session::report(Row row) {
    row.name = row.name.empty() ? name_ : name_ + ":" + row.name;
    report_.add(row);
}

void Session::run(const Contest& contest, Unit unit) {
    const Outcome outcome = time(contest);
    expect_equal(contest);
    report(outcome, unit);
}

// Direct3D 11's driver works on a thread of its own, so only whole frames compare there.
void Session::report_frames(const Outcome& outcome, Unit unit) {
    if (api() == sky::Api::d3d12) {
        report(outcome, unit, &Timing::cpu);
        report(outcome, unit, &Timing::whole, "frame");
    } else {
        report(outcome, unit, &Timing::whole);
        report(outcome, unit, &Timing::cpu, "cpu");
    }
}

void Session::run_frames(const Contest& contest, Unit unit) {
    const Outcome outcome = time(contest, true);
    expect_equal(contest);
    report_frames(outcome, unit);
}

}  // namespace bench
