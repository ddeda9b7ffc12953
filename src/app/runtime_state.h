#pragma once

#include <skyblue/app.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sky::detail {

/// What a Runtime gives access to.
struct RuntimeState {
    RuntimeState(Options chosen, std::vector<std::string> own_arguments, Device device);
    RuntimeState(const RuntimeState&) = delete;
    RuntimeState& operator=(const RuntimeState&) = delete;
    ~RuntimeState() = default;

    Options options;
    std::vector<std::string> arguments;
    Device gpu;
    Window window;
    Surface surface;
    Antialiaser antialiaser;
    Time time;
    Clock clock;  ///< With `--out` it counts frames.
    FrameLimiter limiter;
    FrameRate frame_rate;
    Input input;
    std::vector<Path> screenshots;  ///< To take of this frame.
    std::optional<int> exit_code;
};

}  // namespace sky::detail
