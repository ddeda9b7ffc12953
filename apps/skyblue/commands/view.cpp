#include <skyblue/ui.h>

#include <algorithm>

#include "commands/commands.h"
#include "commands/file_options.h"
#include "support/text.h"
#include "view/viewer.h"

namespace viewer {
namespace {

constexpr std::string_view view_help = R"(skyblue view [FILE] [OPTION...]
  Shows a glTF model or a texture, or else the built-in scene.
  --environment FILE   light the model with an equirectangular panorama, such as an .hdr file
  --scene N            the scene of the model to show
  --yaw D, --pitch D   turn the camera by so many degrees: to the right, and upwards
  --zoom FACTOR        make things larger, or smaller
  --exposure STOPS     make things brighter, or darker
  --mip N, --layer N   the level of the texture, and its layer, cube face or slice
  --channels NAME      rgba, rgb, r, g, b or a
  --data               take the texture as data, not as sRGB colour
  --statistics         print the objects and native draws of the last frame
  Drag to orbit, drag with the right button to pan, and scroll to zoom. Drop a file to open it.
  F fits the view, F1 hides the panel, F2 saves a screenshot and Esc quits.
  On a texture, the arrow keys pick the level and the layer, and R, G, B, A and C the channels.
)";

Channels take_channels(Arguments& arguments) {
    const std::string name = arguments.take_text("--channels").value_or("rgba");
    const auto found = std::ranges::find(channel_names, name);
    if (found == channel_names.end()) {
        throw UsageError(join("--channels needs rgba, rgb, r, g, b or a, not '", name, "'."));
    }
    return static_cast<Channels>(found - channel_names.begin());
}

Start take_start(Arguments& arguments) {
    const float zoom = arguments.take_number("--zoom", 0, 4096).value_or(1.0f);
    if (zoom == 0) throw UsageError("--zoom needs a factor above 0.");
    return {.camera = {.yaw = arguments.take_number("--yaw", -360, 360).value_or(0.0f),
                       .pitch = arguments.take_number("--pitch", -90, 90).value_or(0.0f),
                       .zoom = zoom},
            .image = {.level = take_level(arguments),
                      .channels = take_channels(arguments),
                      .zoom = zoom},
            .exposure = arguments.take_number("--exposure", -20, 20).value_or(0.0f)};
}

int run_view(const sky::Options& options, Arguments& arguments) {
    const Start start = take_start(arguments);
    const bool statistics = arguments.take_flag("--statistics");
    const std::optional<std::string> panorama = arguments.take_text("--environment");
    Request request{.scene = arguments.take_index("--scene"), .content = take_content(arguments)};
    request.path = arguments.finish(true).value_or("");
    refuse_to_overwrite(request.path, options);
    refuse_to_overwrite(panorama.value_or(""), options);

    // The files load while the device and the window are made.
    std::list<Load> loads;
    if (panorama) loads.emplace_back(Request{.path = *panorama, .as_light = true});
    loads.emplace_back(request);

    sky::Options with_panel = options;
    with_panel.overlay = sky::ui();
    sky::Counters last_frame;
    const int code = sky::run<Viewer>(with_panel, loads, start, last_frame);
    if (statistics && code == 0) {
        print(join(last_frame.objects, " objects in ", last_frame.native_draws, " native draws\n"));
    }
    return code;
}

}  // namespace

Command view_command() { return {"view", view_help, run_view}; }

}  // namespace viewer
