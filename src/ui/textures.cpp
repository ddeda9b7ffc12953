#include "ui/textures.h"

#include <bit>
#include <type_traits>

#include "base/text.h"

namespace sky::detail {
namespace {

// ImTextureID is a pointer before ImGui 1.91.4, and a 64-bit number since.
ImTextureID to_texture_id(std::uint64_t number) {
    using Bits = std::conditional_t<std::is_pointer_v<ImTextureID>, std::uintptr_t, ImTextureID>;
    return std::bit_cast<ImTextureID>(static_cast<Bits>(number));
}

}  // namespace

ImTextureID UiTextures::insert(Entry entry) {
    ImTextureID id = to_texture_id(++last_number_);
    entries_.emplace(id, std::move(entry));
    return id;
}

ImTextureID UiTextures::add(const TextureView& view) { return insert({view, false}); }

void UiTextures::remove(ImTextureID id) { entries_.erase(id); }

ImTextureID UiTextures::add_for_frame(const TextureView& view) { return insert({view, true}); }

void UiTextures::next_frame() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.for_frame; });
}

const TextureView& UiTextures::find(ImTextureID id) const {
    const auto found = entries_.find(id);
    if (found == entries_.end()) {
        fail(ErrorCode::invalid_argument,
             "ImGui was given a texture id that is not of this frame. Call sky::ui_texture in "
             "each frame that shows the texture.");
    }
    return found->second.view;
}

}  // namespace sky::detail
