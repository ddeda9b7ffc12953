#pragma once

#include <skyblue/device.h>

#include "ui/textures.h"

namespace sky::detail {

/// Keeps the current context's fonts on the GPU, at the monitor's scale. From 1.92 on ImGui draws
/// glyphs as it needs them and asks for textures; before, the atlas is built for one scale.
class UiFonts {
public:
    UiFonts(Device& gpu, UiTextures& textures);

    /// Call it before ImGui::NewFrame.
    void prepare(float scale);
    /// Call it after ImGui::Render.
    void update();

private:
    ImTextureID upload(const unsigned char* rgba, int width, int height);

    Device* gpu_;
    UiTextures* textures_;
#if IMGUI_VERSION_NUM < 19200
    ImTextureID atlas_{};
    float scale_ = 1;
    int scaled_fonts_ = 0;
#endif
};

}  // namespace sky::detail
