#include "view/scene_view.h"

#include <utility>

#include "view/gestures.h"

namespace viewer {

SceneView::SceneView(sky::Device& gpu, const Scene& scene, sky::Size window,
                     const CameraStart& start)
    : renderer_(gpu, scene),
      bounds_(scene.bounds),
      viewpoint_(scene.viewpoint),
      camera_(bounds_, viewpoint_, window.aspect()) {
    // A drag across the picture's height turns by 180 degrees.
    if (start.yaw != 0 || start.pitch != 0)
        camera_.orbit(glm::vec2(-start.yaw, start.pitch) / 180.0f);
    if (start.zoom != 1) camera_.zoom(start.zoom);
}

void SceneView::update(const sky::Input& input, sky::Size window) {
    using enum sky::Button;
    if (const glm::vec2 drag = drag_of(input) / static_cast<float>(window.height);
        drag != glm::vec2(0)) {
        if (input.down(right) || input.down(middle) || input.down(sky::Key::shift)) {
            camera_.pan(drag);
        } else {
            camera_.orbit(drag);
        }
    }
    if (const float zoom = zoom_of(input); zoom != 1) camera_.zoom(zoom);
    if (input.pressed(sky::Key::f)) reset_camera(window);
}

void SceneView::draw(sky::Frame& frame, Environment& environment, float exposure) {
    if (std::exchange(cut_, false)) frame.antialiaser().reset();
    renderer_.draw(frame, camera_, environment, exposure);
}

void SceneView::reset_camera(sky::Size window) {
    camera_ = Camera(bounds_, viewpoint_, window.aspect());
    cut_ = true;
}

}  // namespace viewer
