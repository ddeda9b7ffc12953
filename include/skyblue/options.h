#pragma once

#include <skyblue/antialiasing.h>
#include <skyblue/device.h>
#include <skyblue/surface.h>
#include <skyblue/window.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sky {

class Overlay;
class Runtime;

/// Makes the overlay of a program, before its App.
using OverlayFactory = std::function<std::unique_ptr<Overlay>(Runtime&)>;

/// How the loop treats time.
struct Timing {
    double fixed_step = 0;         ///< The seconds of an App::fixed_update. 0 means none.
    std::uint32_t max_steps = 8;   ///< Of those in one frame.
    double max_delta = 0.25;       ///< The longest Time::delta.
    double max_frame_rate = 0;     ///< 0 sets no limit.
    bool pause_unfocused = false;  ///< Stops the clock and the frames without the focus.
    bool rate_in_title = true;     ///< Shows frames a second and frame time after the title.
};

/// How `sky::run` runs a program.
struct Options {
    std::string title = "Skyblue";
    Size size{1280, 720};        ///< Of the client area, in pixels. `--size`
    AA antialiasing = AA::none;  ///< `--aa`
    OverlayFactory overlay{};
    WindowStyle window{};
    SurfaceDesc surface{};
    DeviceDesc device{};  ///< `--api` and `--adapter`
    Timing timing{};
    std::uint64_t frames = 0;  ///< Exits after so many. 0 means never, or 1 with `out`. `--frames`
    /// Renders with no window, 1/60 s a frame, and saves the last frame as this PNG file. `--out`
    Path out{};
    std::string help{};  ///< What `--help` prints before the standard options.
    /// False leaves the standard options, and `--help`, among the program's own arguments.
    bool standard_options = true;
    /// Stands in for `program_arguments()`.
    std::optional<std::vector<std::string>> arguments{};
};

/// This process's command line as UTF-8, without the program's name.
std::vector<std::string> program_arguments();

/// Applies the standard options, `--name value` or `--name=value`, and removes them from
/// `arguments`. It leaves `--help`, and `--` with all after it. `sky::run` calls it.
void take_standard_options(std::vector<std::string>& arguments, Options& options);

/// The lines that `--help` prints for the standard options.
std::string_view standard_options_help();

}  // namespace sky
