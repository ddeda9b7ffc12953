#include "scene/camera.h"

#include "apps/scene/loading.h"

namespace test {
namespace {

constexpr viewer::Bounds box{{10, -1, -2}, {18, 1, 2}};

glm::vec3 project(const glm::mat4& matrix, const glm::vec3& point) {
    const glm::vec4 clip = matrix * glm::vec4(point, 1);
    return glm::vec3(clip) / clip.w;
}

TEST_CASE("a camera with no viewpoint frames the scene from the front") {
    for (const float aspect : {0.5f, 8.0f}) {
        const viewer::Camera camera(box, {}, aspect);
        const glm::vec3 corner = project(camera.view_projection(aspect), box.high);
        CHECK(std::min(corner.x, corner.y) > 0);
        CHECK(std::max(corner.x, corner.y) == doctest::Approx(0.87).epsilon(0.01));
        CHECK(corner.z > project(camera.view_projection(aspect), box.low).z);
    }
}

TEST_CASE("orbit and zoom keep the centre, and a pan follows the pointer") {
    viewer::Camera camera(box, {}, 1);
    camera.orbit({-0.5f, 0});
    check_close(camera.viewpoint().axes[2], {1, 0, 0});
    for (int step = 0; step < 100; ++step) camera.orbit({0, 0.01f});
    CHECK(camera.viewpoint().axes[1].y >= 0);
    camera.zoom(2);
    camera.pan({0.25f, 0.125f});
    const glm::vec3 center = project(camera.view_projection(1), box.center());
    check_close({center.x, center.y, 0}, {0.5f, -0.25f, 0});
}

TEST_CASE("the file's first camera gives the view") {
    Model model = triangle_model();
    model.object(first_positions);
    model.add("nodes", R"({"camera":1})");
    model.add("nodes", R"({"camera":0,"translation":[0,0,5],"scale":[3,3,3]})");
    model.set("cameras", R"([{"type":"orthographic",
        "orthographic":{"xmag":2,"ymag":2,"znear":1,"zfar":9}},{"type":"perspective"}])");
    const viewer::Scene scene = load(model);
    const viewer::Camera camera(scene.bounds, scene.viewpoint, 2);
    check_close(project(camera.view_projection(2), {1, 1, 2}), {0.25f, 0.5f, 0.75f});
}

TEST_CASE("the sun's view holds the whole scene") {
    for (const glm::vec3& sun : {glm::vec3(0, 1, 0), glm::vec3(0.6f, 0, 0.8f)}) {
        const glm::mat4 matrix = viewer::light_projection(box, sun);
        const viewer::Bounds seen = box.transformed(matrix);
        check_close(seen.low, {-1, -1, 0}, 0.1f);
        check_close(seen.high, {1, 1, 1}, 0.1f);
        CHECK(project(matrix, sun).z < project(matrix, -sun).z);
    }
}

}  // namespace
}  // namespace test
