#include <skyblue/ui.h>

#include <thread>

#include "apps/command/card.h"
#include "view/viewer.h"

// No other process can drop a file on a window under Wine, so these tests hold the viewer itself.
namespace test {
namespace {

/// What the user does in one frame.
struct Action {
    std::string drop{};
    sky::Input input{};
};

/// Plays actions to a viewer, and keeps a picture of each frame.
class Player final : public sky::App {
public:
    Player(sky::Runtime& runtime, const std::vector<Action>& actions, const TempFolder& folder)
        : runtime_(&runtime),
          actions_(&actions),
          folder_(&folder),
          viewer_(runtime, loads_, {}, last_frame_) {}

    void update(const sky::Time& time, const sky::Input& /*input*/) override {
        const Action& action = actions_->at(time.frame);
        if (!action.drop.empty()) {
            viewer_.on_drop(std::array{sky::Path(action.drop)});
            while (!loads_.back().ready()) std::this_thread::yield();
        }
        viewer_.update(time, action.input);
        runtime_->screenshot(folder_->path(concat(time.frame, ".png")));
    }

    void draw(sky::Frame& frame) override { viewer_.draw(frame); }

private:
    sky::Runtime* runtime_;
    const std::vector<Action>* actions_;
    const TempFolder* folder_;
    std::list<viewer::Load> loads_;
    sky::Counters last_frame_;
    viewer::Viewer viewer_;
};

std::vector<sky::Image> play(const std::vector<Action>& actions) {
    const TempFolder folder;
    const sky::Options options{.size = {32, 32},
                               .overlay = sky::ui(),
                               .device = device_desc(),
                               .frames = actions.size(),
                               .out = folder.path("last.png"),
                               .arguments = Words()};
    REQUIRE(sky::run<Player>(options, actions, folder) == 0);
    std::vector<sky::Image> frames;
    frames.reserve(actions.size());
    for (std::size_t i = 0; i < actions.size(); ++i) {
        frames.push_back(sky::load_image(folder.path(concat(i, ".png"))));
    }
    return frames;
}

Action drag(sky::Button button, float right) {
    Action action;
    action.input.move_to({});
    action.input.set(button, true);
    action.input.next_frame();
    action.input.move_to({right, 0});
    return action;
}

Action press(sky::Key key) {
    Action action;
    action.input.set(key, true);
    return action;
}

TEST_CASE("the viewer opens dropped files, and follows the mouse and the keys") {
    constexpr sky::Rgba8 front{255, 0, 0, 255};
    constexpr sky::Rgba8 back{0, 255, 0, 255};
    Card card(1);
    card.square(0, {.material = unlit(R"("baseColorFactor":[1,0,0,1])")});
    card.square(0, {.material = unlit(R"("baseColorFactor":[0,1,0,1])"),
                    .node = R"(,"rotation":[0,1,0,0])"});
    const TempFolder folder;
    sky::save_png(picture(2, {front, back, back, front}), folder.path("checker.png"));
    Action scroll;
    scroll.input.scroll(4);

    const LogCapture log;
    const std::vector<sky::Image> frames = play({{card.save()},
                                                 {folder.write("broken.glb", "glTF")},
                                                 drag(sky::Button::right, 8),
                                                 press(sky::Key::f),
                                                 scroll,
                                                 drag(sky::Button::left, 32),
                                                 {folder.path("checker.png")},
                                                 press(sky::Key::down),
                                                 press(sky::Key::b)});
    check_pixel(frames[0], 10, 16, front);
    CHECK(frames[0].pixel(30, 16) != front);
    check_contains(log.text(), "broken.glb: the file is truncated");
    CHECK(max_difference(frames[1], frames[0]) == 0);
    check_pixel(frames[2], 30, 16, front);
    CHECK(frames[2].pixel(10, 16) != front);
    CHECK(max_difference(frames[3], frames[0]) == 0);
    check_pixel(frames[4], 1, 1, front);
    check_pixel(frames[5], 1, 1, back);
    check_pixel(frames[6], 20, 8, back);
    check_pixel(frames[7], 20, 8, {188, 188, 0, 255}, 1);
    check_pixel(frames[8], 20, 8, {0, 0, 0, 255});
}

}  // namespace
}  // namespace test
