// The time to the first frame. Each is taken in a new process, where no driver is loaded yet.
#include <skyblue/surface.h>
#include <skyblue/window.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "base/seconds.h"
#include "base/text.h"
#include "harness/child_process.h"
#include "suites/suites.h"

namespace bench {
namespace {

constexpr std::string_view skyblue_way = "skyblue";
constexpr std::string_view hand_written_way = "by-hand";
constexpr std::string_view offscreen_suffix = "-offscreen";

double time_skyblue(const Options& options, const sky::Window& window) {
    const double start = sky::seconds_now();
    sky::Device gpu({.api = options.api, .adapter = options.adapter});
    sky::Surface surface(gpu, window);
    gpu.begin_frame();
    sky::CommandList list = gpu.record();
    list.render({.targets = surface.acquire(), .clear = sky::colors::black});
    gpu.submit(list);
    surface.present();
    gpu.end_frame();
    gpu.wait_idle();
    return sky::seconds_now() - start;
}

double time_hand_written(const Options& options, const sky::Window& window) {
    const auto show =
        options.api == sky::Api::d3d12 ? show_first_d3d12_frame : show_first_d3d11_frame;
    const double start = sky::seconds_now();
    static const std::shared_ptr<void> kept = show(options.adapter, window.handle(), window.size());
    return sky::seconds_now() - start;
}

std::optional<double> time_in_new_process(Session& session, std::string_view way,
                                          std::string_view suffix) {
    const std::optional<std::string> seconds =
        run_self(sky::concat("--first-frame ", way, suffix, " --api ", to_string(session.api()),
                             " --adapter ", session.gpu().adapter().index));
    return seconds ? std::optional(std::stod(*seconds)) : std::nullopt;
}

void run_startup(Session& session, std::string_view suffix) {
    std::vector<double> ours;
    std::vector<double> baseline;
    for (std::uint32_t round = 0; round < session.sized(9, 1); ++round) {
        const std::optional<double> by_hand =
            time_in_new_process(session, hand_written_way, suffix);
        if (!by_hand && suffix.empty()) {
            std::fputs("bench: startup is left out, since a swap chain fails on this host.\n",
                       stderr);
            return;
        }
        const std::optional<double> skyblue = time_in_new_process(session, skyblue_way, suffix);
        if (!by_hand || !skyblue) throw std::runtime_error("A new process showed no frame.");
        baseline.push_back(*by_hand);
        ours.push_back(*skyblue);
    }
    session.report({{median(ours)}, {median(baseline)}, {}}, milliseconds);
}

}  // namespace

void print_time_to_first_frame(const Options& options) {
    const std::string& way = options.first_frame;
    const sky::Window window({.offscreen = way.ends_with(offscreen_suffix)});
    std::printf("%f\n", way.starts_with(skyblue_way) ? time_skyblue(options, window)
                                                     : time_hand_written(options, window));
    // Taking the hand-written device down is not timed, and can crash vkd3d on NVIDIA's driver.
    std::fflush(stdout);
    std::_Exit(0);
}

void add_startup_benchmarks(Benchmarks& all) {
    add(all, "startup", run_startup, "");
    add(all, "startup/offscreen", run_startup, offscreen_suffix);
}

}  // namespace bench
