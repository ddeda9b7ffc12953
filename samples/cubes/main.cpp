// 100,000 moving cubes from a plain loop, with one call each. Skyblue makes one native draw of
// them. Space pauses, V switches vsync and Escape exits.
#include <skyblue/skyblue.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <vector>

namespace {

// The OBJECT_ inputs of the vertex shader, in their order.
struct Cube {
    glm::vec3 position;
    float angle;
    glm::vec3 color;
};

sky::Mesh create_cube(sky::Device& gpu) {
    std::array<glm::vec3, 8> corners{};
    for (unsigned i = 0; i < corners.size(); ++i) {
        corners[i] = glm::vec3(i & 1U, (i >> 1U) & 1U, i >> 2U) - 0.5f;
    }
    constexpr auto indices =
        std::to_array<std::uint16_t>({0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                      2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5});
    return gpu.create_mesh(corners, indices, {.name = "cube"});
}

class Cubes final : public sky::App {
public:
    explicit Cubes(sky::Runtime& runtime)
        : runtime_(&runtime),
          mesh_(create_cube(runtime.gpu())),
          lit_(runtime.gpu().load_pipeline("cubes.hlsl",
                                           {.depth = sky::Depth::less, .cull = sky::Cull::back})) {
        // A sunflower's spiral fills a disc evenly.
        constexpr double golden_angle = 2.399963229728653;
        for (int i = 0; i < 100'000; ++i) {
            const glm::vec2 direction(std::cos(i * golden_angle), std::sin(i * golden_angle));
            const glm::vec2 place = direction * std::sqrt(static_cast<float>(i));
            const glm::vec3 hue = glm::cos(glm::length(place) * 0.03f + glm::vec3(0, 2, 4));
            cubes_.push_back({.position = {place.x, 0, place.y}, .color = 0.45f + 0.4f * hue});
        }
    }

    void update(const sky::Time& time, const sky::Input& input) override {
        if (input.pressed(sky::Key::escape)) runtime_->exit();
        if (input.pressed(sky::Key::v)) runtime_->surface().set_vsync(!runtime_->surface().vsync());
        if (input.pressed(sky::Key::space)) {
            sky::Clock& clock = runtime_->clock();
            clock.running() ? clock.stop() : clock.start();
        }
        const auto now = static_cast<float>(time.total);
        for (Cube& cube : cubes_) {
            cube.angle = (glm::length(glm::vec2(cube.position.x, cube.position.z)) * 0.1f) - now;
            cube.position.y = 6 * std::sin(cube.angle);
        }
    }

    void draw(sky::Frame& frame) override {
        const glm::mat4 view = glm::lookAt(glm::vec3(0, 60, 170), {0, -10, 0}, {0, 1, 0});
        sky::Pass pass = frame.render({.clear = sky::colors::sky_blue, .depth = true});
        pass.set("view_projection", glm::perspective(0.9f, frame.aspect(), 1.0f, 700.0f) * view);
        for (const Cube& cube : cubes_) pass.draw(mesh_, lit_, cube);
    }

private:
    sky::Runtime* runtime_;
    sky::Mesh mesh_;
    sky::Pipeline lit_;
    std::vector<Cube> cubes_;
};

}  // namespace

int main() { return sky::run<Cubes>({.title = "100,000 cubes"}); }
