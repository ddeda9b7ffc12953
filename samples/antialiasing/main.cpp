// Every mode of anti-aliasing on wires and a checked floor. Space picks the next mode, and the left
// and right arrows turn the camera.
#include <skyblue/skyblue.h>

#include <array>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <string>
#include <vector>

namespace {

struct Card {
    glm::mat4 world;
    glm::vec3 color;
    float checks;
};

constexpr std::array<glm::vec2, 4> corners{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

std::vector<Card> make_cards() {
    const glm::mat4 flat = glm::rotate(glm::mat4(1), glm::radians(90.0f), {1, 0, 0});
    std::vector<Card> cards{{glm::scale(flat, glm::vec3(30)), {0.6f, 0.6f, 0.5f}, 120}};
    for (int i = 0; i < 60; ++i) {
        const float angle = glm::radians(3.0f * static_cast<float>(i));
        const glm::mat4 turned = glm::rotate(glm::mat4(1), angle, {0, 0, 1});
        const glm::vec3 extent(2.5f, i % 5 == 0 ? 0.04f : 0.003f, 1);
        cards.push_back({glm::scale(turned, extent), {0.3f, 0.02f, 0.02f}, 0});
    }
    return cards;
}

class Wires final : public sky::App {
public:
    explicit Wires(sky::Runtime& runtime)
        : runtime_(&runtime),
          square_(
              runtime.gpu().create_mesh(corners, {}, {.topology = sky::Topology::triangle_strip})),
          paint_(runtime.gpu().load_pipeline("antialiasing.hlsl", {.depth = sky::Depth::less})) {}

    void update(const sky::Time& time, const sky::Input& input) override {
        const auto step = static_cast<float>(0.3 * time.delta);
        if (input.down(sky::Key::left)) turn_ -= step;
        if (input.down(sky::Key::right)) turn_ += step;

        sky::Antialiaser& antialiaser = runtime_->antialiaser();
        if (input.pressed(sky::Key::space)) {
            const std::size_t next = static_cast<std::size_t>(antialiaser.mode()) + 1;
            antialiaser.set_mode(sky::antialiasing_modes[next % sky::antialiasing_modes.size()]);
        }
        const std::string title = "Anti-aliasing: " + std::string(to_string(antialiaser.mode()));
        if (title != runtime_->window().title()) runtime_->window().set_title(title);
    }

    void draw(sky::Frame& frame) override {
        const glm::vec3 eye(5 * std::sin(turn_), 1.5f, 5 * std::cos(turn_));
        const glm::mat4 camera = glm::perspective(0.8f, frame.aspect(), 0.1f, 100.0f) *
                                 glm::lookAt(eye, {0, 0.8f, 0}, {0, 1, 0});
        // Optional: with it, taa and upscale stay sharp while the camera moves.
        frame.antialiaser().set_camera(camera);

        sky::Pass pass = frame.render({.clear = sky::colors::sky_blue, .depth = true});
        pass.set("view_projection", camera);
        for (const Card& card : cards_) pass.draw(square_, paint_, card);
    }

private:
    sky::Runtime* runtime_;
    sky::Mesh square_;
    sky::Pipeline paint_;
    std::vector<Card> cards_ = make_cards();
    float turn_ = 0.3f;
};

}  // namespace

int main() { return sky::run<Wires>({.title = "Anti-aliasing", .antialiasing = sky::AA::taa}); }
