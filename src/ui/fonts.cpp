#include "ui/fonts.h"

namespace sky::detail {

UiFonts::UiFonts(Device& gpu, UiTextures& textures) : gpu_(&gpu), textures_(&textures) {}

ImTextureID UiFonts::upload(const unsigned char* rgba, int width, int height) {
    const Size size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    const Elements texels(rgba, std::size_t{size.width} * size.height, sizeof(Rgba8));
    return textures_->add(gpu_->create_texture({.name = "ui fonts", .size = size}, texels));
}

#if IMGUI_VERSION_NUM >= 19200

void UiFonts::prepare(float scale) {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    ImGui::GetStyle().FontScaleDpi = scale;
}

void UiFonts::update() {
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
        const ImTextureStatus status = texture->Status;
        if (status == ImTextureStatus_WantCreate || status == ImTextureStatus_WantUpdates) {
            const ImTextureID id = upload(texture->Pixels, texture->Width, texture->Height);
            textures_->remove(texture->TexID);
            texture->SetTexID(id);
            texture->SetStatus(ImTextureStatus_OK);
        } else if (status == ImTextureStatus_WantDestroy && texture->UnusedFrames > 0) {
            textures_->remove(texture->TexID);
            texture->SetTexID(ImTextureID_Invalid);
            texture->SetStatus(ImTextureStatus_Destroyed);
        }
    }
}

#else

void UiFonts::prepare(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    if (atlas.Fonts.empty()) {
        atlas.AddFontDefault();
        scaled_fonts_ = 0;
    }
#if IMGUI_VERSION_NUM >= 19190
    ImVector<ImFontConfig>& fonts = atlas.Sources;
#else
    ImVector<ImFontConfig>& fonts = atlas.ConfigData;
#endif
    if (atlas_ != ImTextureID{} && atlas.IsBuilt() && scale == scale_) return;

    // Resizing the fonts in place keeps the program's pointers to them good.
    for (int i = 0; i < fonts.Size; ++i) {
        fonts[i].SizePixels *= i < scaled_fonts_ ? scale / scale_ : scale;
    }
    scaled_fonts_ = fonts.Size;
    scale_ = scale;
    atlas.ClearTexData();
    textures_->remove(atlas_);
    atlas_ = {};

    unsigned char* rgba = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&rgba, &width, &height);
    atlas_ = upload(rgba, width, height);
    atlas.SetTexID(atlas_);
}

void UiFonts::update() {}

#endif

}  // namespace sky::detail
