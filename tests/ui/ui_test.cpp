#include <skyblue/ui.h>

#include "support/gpu.h"

namespace {

// As in winuser.h.
enum : std::uint16_t {
    kill_focus = 0x8,
    key_down = 0x100,
    key_up,
    character,
    mouse_move = 0x200,
    left_down,
    left_up,
};

constexpr sky::Size screen{320, 300};

// A program with a user interface, in an offscreen window.
class Desk {
public:
    explicit Desk(const sky::UiOptions& options = {}, sky::Format format = sky::Format::rgba8_srgb)
        : antialiaser(test::gpu()),
          ui_(test::gpu(), window_, options),
          output_(test::gpu().create_texture({.size = screen, .format = format, .target = true})) {}

    void send(std::uint32_t id, std::uintptr_t wparam = 0, std::intptr_t x = 0,
              std::intptr_t y = 0) {
        ui_.on_message({.id = id, .wparam = wparam, .lparam = x | y << 16});
    }

    // Runs frames, in which `build` calls ImGui.
    void run(const std::function<void()>& build, int frames = 1) {
        for (int i = 0; i < frames; ++i) {
            test::gpu().begin_frame();
            ui_.begin_frame({}, input);
            build();
            sky::Frame frame(test::gpu(), antialiaser, output_);
            frame.render({.clear = sky::colors::black});
            ui_.draw(frame);
            frame.submit();
            test::gpu().end_frame();
        }
    }

    [[nodiscard]] sky::Image picture() const { return test::gpu().read(output_); }

    sky::Input input;
    sky::Antialiaser antialiaser;

private:
    sky::Window window_{{.size = screen, .offscreen = true}};
    sky::Ui ui_;
    sky::Texture output_;
};

// A window that covers the top left 200x100 pixels, with its first item in the corner.
std::function<void()> panel(const std::function<void()>& items) {
    return [items] {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({200, 100});
        ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
        items();
        ImGui::End();
    };
}

void fill(ImVec2 from, ImVec2 to, ImU32 color) {
    ImGui::GetForegroundDrawList()->AddRectFilled(from, to, color);
}

int count_lit(const sky::Image& picture) {
    int lit = 0;
    for (std::uint32_t i = 0; i < screen.width * screen.height; ++i) {
        lit += picture.pixel(i % screen.width, i / screen.width)[0] > 200 ? 1 : 0;
    }
    return lit;
}

void write_text() { ImGui::GetForegroundDrawList()->AddText({10, 10}, IM_COL32_WHITE, "Skyblue"); }

}  // namespace

TEST_CASE("colours and clipping reach the screen as ImGui means them, with or without sRGB") {
    for (const sky::Format format : {sky::Format::rgba8_srgb, sky::Format::rgba8_unorm}) {
        Desk desk({}, format);
        desk.antialiaser.set_mode(sky::AA::upscale);
        desk.run([] {
            fill({0, 0}, {11, 10}, IM_COL32(135, 206, 235, 255));
            fill({20, 0}, {30, 10}, IM_COL32(255, 255, 255, 100));
            ImGui::GetForegroundDrawList()->PushClipRect({40, 0}, {45, 10});
            fill({40, 0}, {50, 10}, IM_COL32_WHITE);
            ImGui::GetForegroundDrawList()->PopClipRect();
        });
        const sky::Image picture = desk.picture();
        test::check_pixel(picture, 10, 9, {135, 206, 235, 255}, 1);
        test::check_pixel(picture, 11, 9, {0, 0, 0, 255});
        test::check_pixel(picture, 25, 5, {100, 100, 100, 255}, 2);
        test::check_pixel(picture, 44, 5, {255, 255, 255, 255});
        test::check_pixel(picture, 45, 5, {0, 0, 0, 255});
    }
}

TEST_CASE("more vertices than 16-bit indices reach are drawn") {
    Desk desk;
    desk.run([] {
        for (int i = 0; i < 17000; ++i) fill({0, 0}, {1, 1}, IM_COL32_BLACK);
        fill({5, 5}, {9, 9}, IM_COL32_WHITE);
    });
    CHECK(count_lit(desk.picture()) == 16);
}

TEST_CASE("a program's texture shows as it is stored, and its id lasts one frame") {
    Desk desk;
    ImTextureID id{};
    const auto show = [&] { ImGui::GetForegroundDrawList()->AddImage(id, {0, 0}, {8, 8}); };
    for (const sky::Format format : {sky::Format::rgba8_srgb, sky::Format::rgba8_unorm}) {
        desk.run([&] {
            id = sky::ui_texture(test::gpu().create_texture(
                {.size = {1, 1}, .format = format}, std::vector{sky::Rgba8{200, 100, 50, 255}}));
            show();
        });
        test::check_pixel(desk.picture(), 4, 4, {200, 100, 50, 255}, 1);
    }
    test::check_contains(test::error_of(sky::ErrorCode::invalid_argument, [&] { desk.run(show); }),
                         "each frame");
}

TEST_CASE("a click within one frame presses a button, and does not reach the program") {
    Desk desk;
    int clicks = 0;
    const auto build = panel([&] { clicks += ImGui::Button("Press") ? 1 : 0; });
    const auto click = [&](int x, int y) {
        desk.send(mouse_move, 0, x, y);
        desk.send(left_down, 1, x, y);
        desk.send(left_up, 0, x, y);
        desk.input.set(sky::Button::left, true);
        desk.run(build);
        const bool reached = desk.input.pressed(sky::Button::left);
        desk.run(build, 2);
        return reached;
    };
    desk.run(build, 2);
    CHECK_FALSE(click(20, 15));
    CHECK(clicks == 1);
    CHECK(click(250, 200));
    CHECK(clicks == 1);
}

TEST_CASE("typing edits a field in order, and does not reach the program") {
    Desk desk;
    std::array<char, 32> text{};
    const auto build = panel([&] {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("##text", text.data(), text.size());
    });
    desk.run(build, 4);
    desk.send(character, u'a');
    desk.send(character, u'x');
    desk.send(key_down, static_cast<std::uintptr_t>(sky::Key::backspace));
    desk.send(key_up, static_cast<std::uintptr_t>(sky::Key::backspace));
    desk.send(character, u'天');
    desk.input.set(sky::Key::a, true);
    desk.run(build, 5);
    CHECK(std::string(text.data()) == "a天");
    CHECK_FALSE(desk.input.down(sky::Key::a));
}

TEST_CASE("no key sticks after the focus is lost") {
    Desk desk;
    desk.send(key_down, static_cast<std::uintptr_t>(sky::Key::control));
    desk.run([] { CHECK(ImGui::GetIO().KeyCtrl); });
    desk.send(kill_focus);
    desk.run([] {});
    desk.run([] { CHECK_FALSE(ImGui::GetIO().KeyCtrl); });
}

TEST_CASE("the scale enlarges text and spacing") {
    const auto measure = [](float scale) {
        Desk desk({.scale = scale});
        desk.run(write_text);
        return std::pair(count_lit(desk.picture()), ImGui::GetStyle().WindowPadding.x);
    };
    const auto [pixels, padding] = measure(1);
    const auto [double_pixels, double_padding] = measure(2);
    CHECK(pixels > 50);
    CHECK(double_pixels == doctest::Approx(4 * pixels).epsilon(0.1));
    CHECK(double_padding == 2 * padding);
}

TEST_CASE("the statistics window shows, and turns profiling on") {
    Desk desk({.statistics = true});
    desk.run([] {}, 6);
    CHECK(count_lit(desk.picture()) > 1000);
    CHECK_FALSE(test::gpu().scope_times().empty());
}

TEST_CASE("text is back after a frame was cut short and the device made again") {
    Desk desk;
    desk.run(write_text);
    const sky::Image before = desk.picture();
    CHECK_THROWS_AS(desk.run(panel([] { throw sky::Error(sky::ErrorCode::device_lost, "lost"); })),
                    sky::Error);
    test::gpu().recover();
    desk.run(write_text);
    CHECK(test::max_difference(desk.picture(), before) == 0);
}

TEST_CASE("using the interface without turning it on says how to") {
    test::check_contains(
        test::error_of(sky::ErrorCode::invalid_argument, [] { sky::show_statistics(); }),
        ".overlay = sky::ui()");
}
