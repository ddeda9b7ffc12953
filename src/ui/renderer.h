#pragma once

#include <skyblue/device.h>

#include "ui/textures.h"

namespace sky::detail {

/// Draws what ImGui::Render made.
class UiRenderer {
public:
    explicit UiRenderer(Device& gpu) noexcept : gpu_(&gpu) {}

    void draw(CommandList& list, const Texture& target, const ImDrawData& data,
              const UiTextures& textures);

private:
    Device* gpu_;
    Pipeline pipeline_;
};

}  // namespace sky::detail
