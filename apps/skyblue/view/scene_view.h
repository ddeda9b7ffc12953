#pragma once

#include <skyblue/input.h>

#include "view/scene_renderer.h"

namespace viewer {

/// Where the camera starts, from the scene's own view.
struct CameraStart {
    float yaw = 0;    ///< Degrees to the right.
    float pitch = 0;  ///< Degrees upwards.
    float zoom = 1;
};

/// A scene, with a camera that the mouse moves.
class SceneView {
public:
    SceneView(sky::Device& gpu, const Scene& scene, sky::Size window, const CameraStart& start);

    void update(const sky::Input& input, sky::Size window);
    void draw(sky::Frame& frame, Environment& environment, float exposure);
    void on_device_restored() { renderer_.on_device_restored(); }

    /// Returns to the scene's own view.
    void reset_camera(sky::Size window);

private:
    SceneRenderer renderer_;
    Bounds bounds_;
    std::optional<Viewpoint> viewpoint_;
    Camera camera_;
    bool cut_ = true;
};

}  // namespace viewer
