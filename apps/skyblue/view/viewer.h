#pragma once

#include <skyblue/app.h>

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "view/image_view.h"
#include "view/load.h"
#include "view/scene_view.h"

namespace viewer {

/// What the command line asks of the first file.
struct Start {
    CameraStart camera{};
    ImageChoice image{};
    float exposure = 0;  ///< In stops.
};

/// What the viewer shows, which its panel reads and changes. There is a scene or an image, or
/// neither until the first file has loaded.
struct Stage {
    std::string name{};
    std::optional<SceneView> scene{};
    std::optional<ImageView> image{};
    std::optional<Environment> environment{};
    float exposure = 0;  ///< In stops.
    std::vector<std::string> notes{};
    std::string message{};  ///< How the user's last action ended.
};

/// The program behind `skyblue view`.
class Viewer final : public sky::App {
public:
    /// `loads` are those of the command line, which must succeed. Dropped files join them.
    Viewer(sky::Runtime& runtime, std::list<Load>& loads, const Start& start,
           sky::Counters& last_frame);
    ~Viewer() override;

    void update(const sky::Time& time, const sky::Input& input) override;
    void draw(sky::Frame& frame) override;
    void on_drop(std::span<const sky::Path> files) override;
    void on_device_restored() override;

private:
    void finish_loads();
    void open(const Load& load);
    void take_screenshot();

    sky::Runtime* runtime_;
    std::list<Load>* loads_;
    std::size_t required_loads_;
    Start start_;
    sky::Counters* last_frame_;
    Stage stage_;
    bool show_panel_ = true;
};

}  // namespace viewer
