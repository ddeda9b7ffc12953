#pragma once

#include <imgui.h>
#include <skyblue/texture.h>

#include <cstdint>
#include <map>

namespace sky::detail {

/// The textures that ImGui knows by number. No number is used twice, so a stale one is caught.
class UiTextures {
public:
    /// Adds one until `remove`.
    ImTextureID add(const TextureView& view);
    void remove(ImTextureID id);

    /// Adds one until `next_frame`.
    ImTextureID add_for_frame(const TextureView& view);
    void next_frame();

    [[nodiscard]] const TextureView& find(ImTextureID id) const;

private:
    struct Entry {
        TextureView view;
        bool for_frame;
    };

    ImTextureID insert(Entry entry);

    std::map<ImTextureID, Entry> entries_;
    std::uint64_t last_number_ = 0;
};

}  // namespace sky::detail
