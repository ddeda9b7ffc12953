#include "view/viewer.h"

#include <skyblue/error.h>
#include <skyblue/log.h>

#include "support/files.h"
#include "support/text.h"
#include "view/panel.h"

namespace viewer {

Viewer::Viewer(sky::Runtime& runtime, std::list<Load>& loads, const Start& start,
               sky::Counters& last_frame)
    : runtime_(&runtime),
      loads_(&loads),
      required_loads_(loads.size()),
      start_(start),
      last_frame_(&last_frame),
      stage_{.exposure = start.exposure} {}

Viewer::~Viewer() { *last_frame_ = runtime_->gpu().statistics().frame; }

void Viewer::update(const sky::Time& /*time*/, const sky::Input& input) {
    if (input.pressed(sky::Key::escape)) runtime_->exit();
    if (input.pressed(sky::Key::f1)) show_panel_ = !show_panel_;
    const bool clicked_screenshot = show_panel_ && show_panel(stage_, *runtime_);
    if (clicked_screenshot || input.pressed(sky::Key::f2)) take_screenshot();
    if (!loads_->empty()) show_progress(loads_->front());

    const sky::Size window = runtime_->window().size();
    if (stage_.scene) stage_.scene->update(input, window);
    if (stage_.image) stage_.image->update(input, window);
}

void Viewer::draw(sky::Frame& frame) {
    // Here, because a lost device makes `draw` start over, and so the upload with it.
    finish_loads();

    const float exposure = std::exp2(stage_.exposure);
    if (stage_.scene) {
        if (!stage_.environment) stage_.environment.emplace(frame.gpu());
        stage_.scene->draw(frame, *stage_.environment, exposure);
    } else if (stage_.image) {
        stage_.image->draw(frame, exposure);
    } else {
        frame.render({.clear = sky::colors::sky_blue});
    }
}

void Viewer::on_drop(std::span<const sky::Path> files) {
    for (const sky::Path& file : files) {
        const bool as_light = stage_.scene && extension_of(file.utf8()) == ".hdr";
        loads_->emplace_back(Request{.path = file.utf8(), .as_light = as_light});
    }
}

void Viewer::on_device_restored() {
    if (stage_.scene) stage_.scene->on_device_restored();
    if (stage_.environment) stage_.environment->on_device_restored();
}

void Viewer::finish_loads() {
    // A run of a fixed length must not end before its file is shown.
    const bool wait = runtime_->offscreen() || runtime_->options().frames > 0;
    while (!loads_->empty() && (loads_->front().ready() || (wait && required_loads_ > 0))) {
        try {
            open(loads_->front());
            stage_.message.clear();
        } catch (const sky::Error& error) {
            const bool is_fatal = error.code() == sky::ErrorCode::device_lost ||
                                  error.code() == sky::ErrorCode::device_hung;
            if (required_loads_ > 0 || is_fatal) throw;
            stage_.message = error.what();
            sky::log(sky::Severity::error, stage_.message);
        }
        loads_->pop_front();
        if (required_loads_ > 0) --required_loads_;
    }
}

/// What is shown stays until its successor is complete.
void Viewer::open(const Load& load) {
    sky::Device& gpu = runtime_->gpu();
    const Request& request = load.request();
    const Start start = required_loads_ > 0 ? start_ : Start{};
    if (request.as_light) {
        stage_.environment = Environment(gpu, std::get<sky::Image>(load.result()), request.path);
        return;
    }

    if (const auto* scene = std::get_if<Scene>(&load.result())) {
        stage_.scene = SceneView(gpu, *scene, runtime_->window().size(), start.camera);
        stage_.image.reset();
        stage_.notes = scene->notes;
    } else {
        const auto& image = std::get<sky::Image>(load.result());
        stage_.image = ImageView(gpu, gpu.create_texture(image, {.name = request.path}),
                                 request.content, start.image);
        stage_.scene.reset();
        stage_.notes.clear();
    }
    stage_.name = request.path.empty() ? "Islands" : name_of(request.path);
    runtime_->window().set_title(stage_.name + " - Skyblue");
    for (const std::string& note : stage_.notes) {
        sky::log(sky::Severity::warning, join(request.path, ": ", note));
    }
}

void Viewer::take_screenshot() {
    const std::string file = unused_name("skyblue-", ".png");
    runtime_->screenshot(file);
    stage_.message = "Screenshot: " + file;
}

}  // namespace viewer
