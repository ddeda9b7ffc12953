// Dear ImGui in one line: widgets, a texture of the program's own, and the statistics window.
#include <skyblue/skyblue.h>
#include <skyblue/ui.h>

namespace {

class Mixer final : public sky::App {
public:
    explicit Mixer(sky::Runtime& runtime)
        : runtime_(&runtime),
          swatch_(runtime.gpu().create_texture({.size = {64, 64}, .target = true})) {}

    void update(const sky::Time& /*time*/, const sky::Input& input) override {
        // This is false while a widget has the keyboard.
        if (input.pressed(sky::Key::escape)) runtime_->exit();

        ImGui::Begin("Mixer", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
        ImGui::SliderFloat("Red", &color_.r, 0, 1);
        ImGui::SliderFloat("Green", &color_.g, 0, 1);
        ImGui::SliderFloat("Blue", &color_.b, 0, 1);
        ImGui::TextUnformatted("Its complement, in a texture:");
        ImGui::Image(sky::ui_texture(swatch_), {64, 64});
        ImGui::End();
    }

    void draw(sky::Frame& frame) override {
        const sky::Color complement{1 - color_.r, 1 - color_.g, 1 - color_.b};
        frame.render({.name = "swatch", .targets = swatch_, .clear = complement});
        frame.render({.name = "scene", .clear = color_});
    }

private:
    sky::Runtime* runtime_;
    sky::Texture swatch_;
    sky::Color color_ = sky::colors::sky_blue;
};

}  // namespace

int main() { return sky::run<Mixer>({.title = "UI", .overlay = sky::ui({.statistics = true})}); }
