#include "view/panel.h"

#include <skyblue/ui.h>

#include "support/files.h"
#include "support/text.h"

namespace viewer {
namespace {

constexpr float panel_width = 24;  // In heights of the font, so that it follows the DPI.

void show_text(const std::string& text) { ImGui::TextWrapped("%s", text.c_str()); }

/// A slider from 0 to `count` - 1, unless there is no choice.
void choose_index(const char* label, std::uint32_t& index, std::uint32_t count) {
    if (count < 2) return;
    const std::uint32_t first = 0;
    const std::uint32_t last = count - 1;
    ImGui::SliderScalar(label, ImGuiDataType_U32, &index, &first, &last, nullptr,
                        ImGuiSliderFlags_AlwaysClamp);
}

void show_antialiasing(sky::Antialiaser& antialiaser) {
    if (ImGui::BeginCombo("Anti-aliasing", join(to_string(antialiaser.mode())).c_str())) {
        for (const sky::AA mode : sky::antialiasing_modes) {
            if (ImGui::Selectable(join(to_string(mode)).c_str(), mode == antialiaser.mode())) {
                antialiaser.set_mode(mode);
            }
        }
        ImGui::EndCombo();
    }
    if (antialiaser.mode() != sky::AA::upscale) return;
    if (float ratio = antialiaser.upscale_ratio();
        ImGui::SliderFloat("Ratio", &ratio, 1, 3, "%.1f", ImGuiSliderFlags_AlwaysClamp)) {
        antialiaser.set_upscale_ratio(ratio);
    }
    if (float sharpness = antialiaser.sharpness();
        ImGui::SliderFloat("Sharpness", &sharpness, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp)) {
        antialiaser.set_sharpness(sharpness);
    }
}

void show_image_controls(ImageView& image) {
    const sky::Shape shape = image.texture().shape();
    ImageChoice& choice = image.choice();
    const sky::Region region = shape.region(choice.level.mip);
    show_text(join(region.width, "x", region.height, ", ", sky::format_info(shape.format).name));
    choose_index("Mip", choice.level.mip, shape.mips);
    choose_index("Layer", choice.level.layer, layer_count(shape, choice.level.mip));
    if (int channels = static_cast<int>(choice.channels); ImGui::Combo(
            "Channels", &channels, channel_names.data(), static_cast<int>(channel_names.size()))) {
        choice.channels = static_cast<Channels>(channels);
    }
    ImGui::SliderFloat("Zoom", &choice.zoom, least_zoom, most_zoom, "%.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

bool show_controls(Stage& stage, sky::Runtime& runtime) {
    const sky::Device& gpu = runtime.gpu();
    show_text(join(to_string(gpu.api()), " on ", gpu.adapter().name));
    for (const std::string& note : stage.notes) show_text(note);
    ImGui::Separator();

    if (stage.image) {
        show_image_controls(*stage.image);
    } else {
        show_antialiasing(runtime.antialiaser());
    }
    ImGui::SliderFloat("Exposure", &stage.exposure, -8, 8, "%+.1f stops",
                       ImGuiSliderFlags_AlwaysClamp);
    if (bool vsync = runtime.surface().vsync(); ImGui::Checkbox("Vsync", &vsync)) {
        runtime.surface().set_vsync(vsync);
    }
    ImGui::SameLine();
    if (ImGui::Button("Fit (F)")) {
        if (stage.scene) stage.scene->reset_camera(runtime.window().size());
        if (stage.image) stage.image->fit();
    }
    ImGui::SameLine();
    const bool screenshot = ImGui::Button("Screenshot (F2)");
    if (ImGui::CollapsingHeader("Statistics")) sky::show_statistics_items();
    show_text(stage.message.empty() ? "Drop a model, a texture or an .hdr here." : stage.message);
    return screenshot;
}

}  // namespace

bool show_panel(Stage& stage, sky::Runtime& runtime) {
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({em, em}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({panel_width * em, 0});
    // What follows ### names the window, so it keeps its place when the title changes.
    const bool open =
        ImGui::Begin((stage.name + "###panel").c_str(), nullptr, ImGuiWindowFlags_NoResize);
    const bool screenshot = open && show_controls(stage, runtime);
    ImGui::End();
    return screenshot;
}

void show_progress(const Load& load) {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({panel_width * ImGui::GetFontSize(), 0});
    if (ImGui::Begin("progress", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs)) {
        show_text("Loading " + name_of(load.request().path));
        ImGui::ProgressBar(load.progress().fraction(), {-1, 0}, load.progress().stage());
    }
    ImGui::End();
}

}  // namespace viewer
