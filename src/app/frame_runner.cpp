#include "app/frame_runner.h"

#include <skyblue/error.h>
#include <skyblue/log.h>

#include <utility>

#include "app/input_reader.h"
#include "base/text.h"

namespace sky::detail {
namespace {

// A window ignores alpha, so a picture of it has none.
Image opaque(Image image) {
    if (without_srgb(image.shape().format) != Format::rgba8_unorm) return image;
    const std::span<std::byte> texels = image.edit();
    for (std::size_t alpha = 3; alpha < texels.size(); alpha += 4) texels[alpha] = std::byte{255};
    return image;
}

}  // namespace

FrameRunner::FrameRunner(RuntimeState& state) : state_(&state), runtime_(state) {
    const Timing& timing = state.options.timing;
    if (timing.fixed_step != 0) fixed_step_.emplace(timing.fixed_step, timing.max_steps);
    step_time_.delta = timing.fixed_step;
}

// The window outlives the App, and gets messages while the App is being destroyed.
FrameRunner::~FrameRunner() { state_->window.hooks() = {}; }

void FrameRunner::start(const AppFactory& make_app) {
    follow_scene_size(state_->window.size());
    if (state_->options.overlay && !overlay_) overlay_ = state_->options.overlay(runtime_);
    app_ = make_app(runtime_);
    connect_hooks();
}

void FrameRunner::connect_hooks() {
    WindowHooks& hooks = state_->window.hooks();
    hooks.message = [this](const Message& message) { return route(message); };
    hooks.focus = [this](bool focused) { app_->on_focus(focused); };
    hooks.close = [this] { return app_->on_close(); };
    hooks.drop = [this](std::span<const Path> files) {
        dropped_.insert(dropped_.end(), files.begin(), files.end());
    };
}

MessageResult FrameRunner::route(const Message& message) {
    if (overlay_) {
        if (const MessageResult result = overlay_->on_message(message)) return result;
    }
    if (const MessageResult result = app_->on_message(message)) return result;
    if (is_alt_enter(message) && state_->options.window.alt_enter && state_->surface.exclusive()) {
        state_->surface.leave_exclusive();
        return 0;
    }
    return std::nullopt;
}

void FrameRunner::device_restored() {
    state_->antialiaser.reset();
    if (app_) app_->on_device_restored();
}

void FrameRunner::run_frame() {
    state_->gpu.begin_frame();
    const Texture output = state_->surface.acquire();
    follow_scene_size(output.size());

    const bool is_new = stage_ == Stage::between_frames;
    if (is_new) {
        advance_time();
        state_->input = state_->window.input();
        state_->window.input().next_frame();
        stage_ = Stage::updating;
    }
    if (overlay_) overlay_->begin_frame(state_->time, state_->input);
    if (is_new && fixed_step_) step_input_.append(state_->input);
    if (stage_ == Stage::updating) {
        update(output.size());
        stage_ = Stage::drawing;
        follow_scene_size(output.size());
    }
    draw(output);

    stage_ = Stage::between_frames;
    if (is_last_frame() && !state_->exit_code) state_->exit_code = 0;
    ++state_->time.frame;
}

void FrameRunner::follow_scene_size(Size output) {
    const Size scene = state_->antialiaser.scene_size(output);
    if (scene != state_->gpu.window_size()) state_->gpu.set_window_size(scene);
}

void FrameRunner::advance_time() {
    Clock& clock = state_->clock;
    Time& time = state_->time;
    if (time.frame == 0) {
        // Loading does not count, and a clock that the App has stopped stays so.
        const bool running = clock.running();
        clock.reset();
        if (!running) clock.stop();
    } else {
        clock.tick();
    }
    time.total = clock.total();
    time.delta = clock.delta();
    if (fixed_step_) {
        steps_due_ = fixed_step_->advance(time.delta);
        time.blend = fixed_step_->blend();
    }
}

void FrameRunner::update(Size output) {
    if (output != reported_size_) {
        app_->on_resize(output);
        reported_size_ = output;
    }
    if (!dropped_.empty()) {
        const std::vector<Path> files = dropped_;
        app_->on_drop(files);
        dropped_.erase(dropped_.begin(), dropped_.begin() + std::ssize(files));
    }
    run_fixed_steps();
    app_->update(state_->time, state_->input);
}

void FrameRunner::run_fixed_steps() {
    for (; steps_due_ > 0; --steps_due_) {
        step_time_.total = static_cast<double>(step_time_.frame + 1) * step_time_.delta;
        app_->fixed_update(step_time_, step_input_);
        ++step_time_.frame;
        step_input_.next_frame();
    }
}

void FrameRunner::draw(const Texture& output) {
    Frame frame(state_->gpu, state_->antialiaser, output, state_->time);
    app_->draw(frame);
    frame.finish_scene();

    const bool saves_out = runtime_.offscreen() && is_last_frame();
    const std::size_t screenshots = state_->screenshots.size();
    const Readback picture = saves_out || screenshots != 0 ? frame.read(output) : Readback{};
    if (overlay_ && !runtime_.offscreen()) overlay_->draw(frame);
    frame.submit();
    state_->surface.present();
    state_->gpu.end_frame();
    if (picture) save_pictures(opaque(picture.image()), screenshots, saves_out);
}

// The overlay may have asked for more screenshots meanwhile. They are of the next frame.
void FrameRunner::save_pictures(const Image& picture, std::size_t screenshots, bool saves_out) {
    std::vector<Path>& files = state_->screenshots;
    for (const Path& file : std::span(files).first(screenshots)) {
        try {
            save_png(picture, file);
            log(Severity::info, concat("Saved ", file.utf8(), "."));
        } catch (const Error& error) {
            log(Severity::error, error.what());
        }
    }
    files.erase(files.begin(), files.begin() + static_cast<std::ptrdiff_t>(screenshots));
    if (saves_out) save_png(picture, state_->options.out);
}

bool FrameRunner::is_last_frame() const noexcept {
    return state_->exit_code || state_->time.frame + 1 == state_->options.frames;
}

}  // namespace sky::detail
