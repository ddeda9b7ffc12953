#include <skyblue/ui.h>

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "ui/fonts.h"
#include "ui/messages.h"
#include "ui/renderer.h"
#include "ui/statistics.h"

namespace sky {
namespace {

struct DestroyContext {
    void operator()(ImGuiContext* context) const { ImGui::DestroyContext(context); }
};

// An exception may have left windows open.
void abandon_frame() {
#if IMGUI_VERSION_NUM >= 19130
    bool& asserts = ImGui::GetIO().ConfigErrorRecoveryEnableAssert;
    const bool asserted = std::exchange(asserts, false);
    ImGui::EndFrame();
    asserts = asserted;
#else
    ImGui::ErrorCheckEndFrameRecover(nullptr);
    ImGui::EndFrame();
#endif
}

}  // namespace

class Ui::State {
public:
    State(Device& gpu, const Window& window, UiOptions options)
        : statistics(gpu),
          window_(&window),
          options_(std::move(options)),
          context_(ImGui::CreateContext()),
          fonts_(gpu, textures),
          renderer_(gpu) {
        make_current();
        ImGuiIO& io = ImGui::GetIO();
        io.BackendPlatformName = io.BackendRendererName = "skyblue";
        io.BackendRendererUserData = this;
        io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        io.IniFilename = options_.settings.empty() ? nullptr : options_.settings.utf8().c_str();
        ImGui::GetMainViewport()->PlatformHandleRaw = window.handle();
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        make_current();
        ImGui::GetIO().BackendRendererUserData = nullptr;
    }

    static State& current(std::string_view caller) {
        const bool in_frame =
            ImGui::GetCurrentContext() != nullptr && ImGui::GetCurrentContext()->WithinFrameScope;
        if (!in_frame || ImGui::GetIO().BackendRendererUserData == nullptr) {
            fail(ErrorCode::invalid_argument, caller,
                 " needs a frame of the user interface. Set .overlay = sky::ui() in the options, "
                 "and call it from App::update or App::draw.");
        }
        return *static_cast<State*>(ImGui::GetIO().BackendRendererUserData);
    }

    MessageResult on_message(const Message& message) {
        make_current();
        return detail::feed_imgui(message);
    }

    void begin_frame(Input& input) {
        make_current();
        if (context_->WithinFrameScope) abandon_frame();
        textures.next_frame();
        follow_window();

        // Real time: the program's own may be stopped.
        clock_.tick();
        if (ImGui::GetFrameCount() > 0) statistics.add_frame(clock_.delta());
        ImGuiIO& io = ImGui::GetIO();
        io.DeltaTime = std::max(static_cast<float>(clock_.delta()), 1e-6f);
        ImGui::NewFrame();

        if (io.WantCaptureMouse) input.swallow_mouse();
        if (io.WantCaptureKeyboard) input.swallow_keyboard();
        if (options_.statistics) show_statistics();
    }

    void draw(Frame& frame) {
        make_current();
        current("Ui::draw");
        ImGui::Render();
        fonts_.update();
        frame.finish_scene();
        renderer_.draw(frame, frame.target(), *ImGui::GetDrawData(), textures);
    }

    detail::UiTextures textures;
    detail::StatisticsPanel statistics;

private:
    void make_current() { ImGui::SetCurrentContext(context_.get()); }

    void follow_window() {
        ImGuiIO& io = ImGui::GetIO();
        const Size size = window_->size();
        io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
        // A captured pointer steers the program, wherever it happens to lie.
        if (window_->cursor() == Cursor::captured) io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
        const float scale = window_->scale() * options_.scale;
        scale_style(scale);
        fonts_.prepare(scale);
    }

    // Scaling rounds, so it always starts from the sizes that the program gave.
    void scale_style(float scale) {
        if (scale == scale_) return;
        ImGuiStyle& style = ImGui::GetStyle();
        if (scale_ == 1) unscaled_style_ = style;
        std::ranges::copy(style.Colors, std::begin(unscaled_style_.Colors));
        style = unscaled_style_;
        if (scale != 1) style.ScaleAllSizes(scale);
        scale_ = scale;
    }

    const Window* window_;
    UiOptions options_;  // The context points into it.
    std::unique_ptr<ImGuiContext, DestroyContext> context_;
    detail::UiFonts fonts_;
    detail::UiRenderer renderer_;
    Clock clock_{/*max_delta=*/1};
    ImGuiStyle unscaled_style_;
    float scale_ = 1;
};

Ui::Ui(Device& gpu, const Window& window, const UiOptions& options) {
    if (!(options.scale >= 0.25f && options.scale <= 8)) {
        fail(ErrorCode::invalid_argument, "UiOptions::scale is ", options.scale,
             ", but must be from 0.25 to 8.");
    }
    state_ = std::make_unique<State>(gpu, window, options);
}
Ui::~Ui() = default;

MessageResult Ui::on_message(const Message& message) { return state_->on_message(message); }
void Ui::begin_frame(const Time& /*time*/, Input& input) { state_->begin_frame(input); }
void Ui::draw(Frame& frame) { state_->draw(frame); }

OverlayFactory ui(const UiOptions& options) {
    return [options](Runtime& runtime) {
        return std::make_unique<Ui>(runtime.gpu(), runtime.window(), options);
    };
}

ImTextureID ui_texture(const TextureView& view) {
    Ui::State& state = Ui::State::current("ui_texture");
    if (!view.texture()) fail(ErrorCode::empty_handle, "ui_texture was given an empty texture.");
    return state.textures.add_for_frame(view);
}

void show_statistics_items() { Ui::State::current("show_statistics_items").statistics.show(); }

void show_statistics(bool* open) {
    const Ui::State& state = Ui::State::current("show_statistics");
    if (open != nullptr && !*open) return;
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - 23 * margin, margin},
                            ImGuiCond_FirstUseEver);
    constexpr int flags = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;
    if (ImGui::Begin("Statistics", open, flags)) state.statistics.show();
    ImGui::End();
}

}  // namespace sky
