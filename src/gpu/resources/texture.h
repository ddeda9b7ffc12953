#pragma once

#include "gpu/resources/texture_storage.h"

namespace sky::detail {

/// What a Texture refers to: its present storage, and the textures that the library keeps beside
/// it.
class TextureState {
public:
    static constexpr std::string_view kind_name = "Texture";

    explicit TextureState(std::shared_ptr<TextureStorage> first);

    [[nodiscard]] DeviceState& device() const { return device_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::shared_ptr<TextureStorage> storage() const;
    /// To compare with, and no more.
    [[nodiscard]] const TextureStorage* current() const {
        return current_.load(std::memory_order_relaxed);
    }

    /// Passes that start from now on use the new storage, and so do the materials in them.
    void replace(std::shared_ptr<TextureStorage> next);

    /// The depth buffer for `.depth = true`, made or remade to fit. An unknown format keeps its
    /// own.
    Texture depth_buffer(Size size, std::uint32_t samples, Format format);
    [[nodiscard]] Texture depth_buffer() const;
    /// A texture like this one, but in the format of its views, to resolve through.
    Texture resolve_buffer();

    std::atomic<Offset> viewport_offset{};
    std::atomic<Offset> depth_offset{};  ///< That of the pass that last cleared its depth.

private:
    Texture companion(Texture& kept, std::string_view suffix, const TextureDesc& wanted);

    DeviceState& device_;
    std::string name_;
    mutable SpinLock lock_;
    std::shared_ptr<TextureStorage> storage_;
    std::atomic<const TextureStorage*> current_;
    Texture depth_;
    Texture resolved_;
};

Texture wrap_storage(std::shared_ptr<TextureStorage> storage);

/// The storage that a description asks for at this size, not yet filled.
std::shared_ptr<TextureStorage> make_storage(DeviceState& device, const TextureDesc& desc,
                                             Size size);

/// A cleared texture.
Texture make_texture(DeviceState& device, const TextureDesc& desc);

}  // namespace sky::detail
