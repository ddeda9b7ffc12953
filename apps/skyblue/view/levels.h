#pragma once

#include <skyblue/device.h>

// One picture of a texture of any type and format.
namespace viewer {

/// A mip level of a layer. For a cube that is a face, and for a volume a slice.
struct Level {
    std::uint32_t mip = 0;
    std::uint32_t layer = 0;

    friend bool operator==(const Level&, const Level&) = default;
};

/// The layers, faces or slices that a mip level has.
std::uint32_t layer_count(const sky::Shape& shape, std::uint32_t mip);

/// The level as something that a shader reads as a Texture2D.
sky::TextureView plane_of(sky::Device& gpu, const sky::Texture& texture, Level level);

/// The level as an image that is not compressed.
sky::Image read_level(sky::Device& gpu, const sky::Texture& texture, Level level);

/// What a shader reads from the first level of a 2D view, stored in `format`.
sky::Image read_as(sky::Device& gpu, const sky::TextureView& plane, sky::Format format);

}  // namespace viewer
