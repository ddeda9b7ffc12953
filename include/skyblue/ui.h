#pragma once

#include <imgui.h>
#include <skyblue/app.h>

#include <memory>

// Dear ImGui, for programs that link `skyblue::ui`.
namespace sky {

/// How the user interface starts.
struct UiOptions {
    bool statistics = false;  ///< Calls `show_statistics` each frame.
    float scale = 1;          ///< Enlarges everything, on top of the monitor's scale.
    Path settings{};          ///< The file that keeps the places of windows. Empty keeps none.
};

/// Turns Dear ImGui on: `.overlay = sky::ui()`. Then call ImGui from App::update or App::draw.
/// Input that ImGui takes does not reach the App. Give font and style sizes as for 96 DPI.
[[nodiscard]] OverlayFactory ui(const UiOptions& options = {});

/// What ImGui::Image needs to show a 2D texture, or one level or layer of it, in this frame.
[[nodiscard]] ImTextureID ui_texture(const TextureView& view);

/// Shows a window with a graph of frame times, the GPU's scopes, objects against native draws, and
/// memory. It turns Device::set_profiling on. With `open` it has a button that clears that flag.
void show_statistics(bool* open = nullptr);

/// The same, as part of the current ImGui window.
void show_statistics_items();

/// The overlay that `ui` makes, for a loop of your own. It owns an ImGui context, which it makes
/// current. `gpu` and `window` must outlive it.
class Ui final : public Overlay {
public:
    /// Takes its scale from the monitor of `window`.
    Ui(Device& gpu, const Window& window, const UiOptions& options = {});
    ~Ui() override;

    /// Call these as Overlay describes.
    MessageResult on_message(const Message& message) override;
    void begin_frame(const Time& time, Input& input) override;
    void draw(Frame& frame) override;

    class State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace sky
