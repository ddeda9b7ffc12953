#pragma once

#include <skyblue/device.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baselines/baselines.h"
#include "harness/report.h"
#include "harness/scratch_folder.h"
#include "harness/timing.h"

namespace bench {

/// What the command line chose.
struct Options {
    std::vector<std::string> names{};
    sky::Api api = sky::Api::automatic;
    std::string adapter{};
    bool json = false;
    bool quick = false;  ///< Small inputs and one run: a check of the results, not of the speed.
    bool list = false;
    std::string first_frame{};  ///< What the `startup` benchmark asks of a new process.
};

/// How the seconds of a run become a figure.
struct Unit {
    std::string_view name;
    double per_second;
};

inline constexpr Unit milliseconds{"ms", 1e3};
inline constexpr Unit microseconds{"us", 1e6};

/// Nanoseconds for each of the `count` items of a run.
constexpr Unit nanoseconds_each(std::string_view name, double count) { return {name, 1e9 / count}; }

/// Skyblue's way to do a job, the usual way, and perhaps the best possible.
struct Contest {
    WorkPtr ours;
    WorkPtr baseline;
    WorkPtr limit{};
};

/// The timings of a Contest.
struct Outcome {
    Timing ours;
    Timing baseline;
    std::optional<Timing> limit;
};

/// What all benchmarks of a run share.
class Session {
public:
    explicit Session(Options options);

    [[nodiscard]] sky::Api api() const { return desc_.api; }
    [[nodiscard]] bool quick() const { return options_.quick; }
    /// The size of an input: `full`, but no more than the other in a quick run.
    [[nodiscard]] std::uint32_t sized(std::uint32_t full, std::uint32_t most_if_quick) const;

    /// Default settings, on the chosen API and adapter.
    [[nodiscard]] const sky::DeviceDesc& device_desc() const { return desc_; }
    [[nodiscard]] sky::Device& gpu() { return gpu_; }
    /// Hand-written Direct3D on the same adapter.
    [[nodiscard]] Baselines& baselines();
    /// Goes with the session.
    [[nodiscard]] const ScratchFolder& scratch() const { return scratch_; }

    /// Starts the benchmark that the calls below are about.
    void begin(std::string_view name);
    [[nodiscard]] Plan plan(bool cpu = false) const;
    /// With `cpu`, also takes Timing::cpu.
    [[nodiscard]] Outcome time(const Contest& contest, bool cpu = false) const;
    /// Throws unless the two made the same.
    static void expect_equal(Work& ours, Work& other);
    /// Throws unless all of them made the same.
    static void expect_equal(const Contest& contest);
    /// Adds a row. `suffix` tells it from the benchmark's other rows.
    void report(const Outcome& outcome, Unit unit, double Timing::* figure = &Timing::whole,
                std::string_view suffix = {});
    /// Adds a row whose name is that suffix.
    void report(Row row);
    /// Times a contest, checks its results and reports the whole time.
    void run(const Contest& contest, Unit unit);
    /// Adds a row for the CPU's time and one for the whole. The one that counts has no suffix.
    void report_frames(const Outcome& outcome, Unit unit);
    /// As `run`, with those two rows.
    void run_frames(const Contest& contest, Unit unit);

private:
    Options options_;
    sky::DeviceDesc desc_;
    ScratchFolder scratch_;
    sky::Device gpu_;
    std::unique_ptr<Baselines> baselines_;
    Report report_;
    std::string name_;
};

/// A benchmark. It adds one row or several to the report, or none where the API lacks its subject.
struct Benchmark {
    std::string name;
    std::function<void(Session&)> run;
};

using Benchmarks = std::vector<Benchmark>;

}  // namespace bench
