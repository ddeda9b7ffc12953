#pragma once

#include <skyblue/handle.h>
#include <skyblue/image.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace sky {

namespace detail {
class TextureState;
}

/// As a number of mips or layers: as many as there can be.
inline constexpr std::uint32_t all = 0xffffffff;

/// Describes a texture.
struct TextureDesc {
    std::string_view name = "texture";
    Size size{};
    /// If positive, the size is this share of the window's and follows it. A resize clears it.
    float window_scale = 0;
    Format format = Format::rgba8_srgb;
    TextureType type = TextureType::plane;
    std::uint32_t depth = 1;    ///< Of a volume.
    std::uint32_t layers = 1;   ///< For cubes, the number of whole cubes.
    std::uint32_t mips = 1;     ///< Or `sky::all`.
    std::uint32_t samples = 1;  ///< For MSAA. More than one implies `target`.
    bool target = false;        ///< Passes may draw to it. A depth format implies this.
    bool writable = false;      ///< Shaders may write it. They then see sRGB values undecoded.
};

/// How a file or an image becomes a texture.
struct TextureOptions {
    std::string_view name{};  ///< Empty takes the file's name.
    /// An Image has its meaning in its format already, but for floats: the mips of colour are
    /// weighted by alpha.
    Content content = Content::color;
    bool mips = true;  ///< Completes the mip chain, down to 1x1.
};

/// Counts of the files that load in the background. A request after all are done starts them anew.
struct LoadProgress {
    std::uint32_t requested = 0;
    std::uint32_t loaded = 0;
    std::uint32_t failed = 0;

    /// True once each file has loaded or failed.
    [[nodiscard]] bool done() const noexcept { return loaded + failed == requested; }
    /// From 0 to 1.
    [[nodiscard]] float fraction() const noexcept {
        return done() ? 1 : static_cast<float>(loaded + failed) / static_cast<float>(requested);
    }
};

class TextureView;

/// An image in GPU memory.
class Texture : public detail::Handle<detail::TextureState> {
public:
    /// What it is now: a resize or a reload may change it. The size is that of the top level.
    [[nodiscard]] Shape shape() const;
    [[nodiscard]] Size size() const;
    [[nodiscard]] Format format() const;
    [[nodiscard]] std::uint32_t samples() const;
    [[nodiscard]] const std::string& name() const;

    /// Some of its mip levels.
    [[nodiscard]] TextureView mip(std::uint32_t first, std::uint32_t count = 1) const;
    /// Some of its layers or cube faces. For a volume that is a target, its slices.
    [[nodiscard]] TextureView layer(std::uint32_t first, std::uint32_t count = 1) const;

    /// The depth buffer that `.depth = true` last gave a pass on this target. Empty before that.
    [[nodiscard]] Texture depth_buffer() const;

    /// Moves the viewports of later passes on this target, by less than a pixel: TAA's jitter. A
    /// pass that keeps the depth of your own texture lies where the pass that cleared it did.
    void set_viewport_offset(Offset offset) const;
};

/// A range of mip levels and layers.
struct Subresources {
    std::uint32_t mip = 0;
    std::uint32_t mips = all;
    std::uint32_t layer = 0;
    std::uint32_t layers = all;

    friend bool operator==(const Subresources&, const Subresources&) = default;
};

/// Part of a texture, or all of it. Where one level is needed, the first of the range counts.
class TextureView {
public:
    TextureView() = default;
    /// A range past the end of the texture is an error where the view is used.
    TextureView(Texture texture, const Subresources& range = {}) noexcept
        : texture_(std::move(texture)), range_(range) {}

    /// The same layers, with these mip levels of the texture.
    [[nodiscard]] TextureView mip(std::uint32_t first, std::uint32_t count = 1) const {
        return {texture_, {first, count, range_.layer, range_.layers}};
    }
    /// The same mip levels, with these layers of the texture.
    [[nodiscard]] TextureView layer(std::uint32_t first, std::uint32_t count = 1) const {
        return {texture_, {range_.mip, range_.mips, first, count}};
    }

    /// What it was made from.
    [[nodiscard]] const Texture& texture() const noexcept { return texture_; }
    [[nodiscard]] const Subresources& range() const noexcept { return range_; }

private:
    Texture texture_;
    Subresources range_;
};

}  // namespace sky
