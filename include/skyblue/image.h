#pragma once

#include <skyblue/format.h>
#include <skyblue/path.h>
#include <skyblue/size.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace sky {

/// The most texels along a side of an image or a texture.
inline constexpr std::uint32_t max_texture_size = 16384;

/// How the texels of an image or a texture are arranged. All but volumes may have several layers.
enum class TextureType : std::uint8_t {
    plane,   ///< Texture2D
    line,    ///< Texture1D
    cube,    ///< TextureCube: six layers each, in the order +X, -X, +Y, -Y, +Z, -Z
    volume,  ///< Texture3D
};

/// What the texels of a file mean. The caller decides: a file's metadata never does.
enum class Content : std::uint8_t {
    color,  ///< sRGB colour, which shaders read as linear light.
    data,   ///< Normals, roughness and the like, which shaders read as stored.
};

/// The format and dimensions of an image or a texture.
struct Shape {
    TextureType type = TextureType::plane;
    Format format = Format::rgba8_srgb;
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t depth = 1;
    std::uint32_t layers = 1;  ///< Counts each face of a cube.
    std::uint32_t mips = 1;

    /// The whole of one mip level.
    [[nodiscard]] Region region(std::uint32_t mip = 0) const noexcept;
    /// The tightly packed size of one mip level of one layer.
    [[nodiscard]] std::size_t bytes(std::uint32_t mip) const noexcept;
    /// The tightly packed size of all levels and layers.
    [[nodiscard]] std::size_t total_bytes() const noexcept;
    /// The number of levels down to 1x1.
    [[nodiscard]] std::uint32_t full_mips() const noexcept;

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// Red, green, blue and alpha as stored in 8 bits.
using Rgba8 = std::array<std::uint8_t, 4>;

/// Texels in main memory, tightly packed, top row first: each layer's mips, then the next layer.
/// Copies share their texels until one of them calls `edit`.
class Image {
public:
    Image() = default;

    /// An image of zeros.
    explicit Image(const Shape& shape);

    /// Adopts `shape.total_bytes()` bytes.
    Image(const Shape& shape, std::shared_ptr<std::byte> texels);

    /// The format and dimensions, and the size of the top level.
    [[nodiscard]] const Shape& shape() const noexcept { return shape_; }
    [[nodiscard]] Size size() const noexcept { return {shape_.width, shape_.height}; }
    /// True for a default-constructed or moved-from image.
    [[nodiscard]] bool empty() const noexcept { return !texels_; }

    /// The texels of one level of one layer.
    [[nodiscard]] std::span<const std::byte> texels(std::uint32_t mip = 0,
                                                    std::uint32_t layer = 0) const;

    /// The same texels, to write.
    [[nodiscard]] std::span<std::byte> edit(std::uint32_t mip = 0, std::uint32_t layer = 0);

    /// One texel of the top level of an image with four 8-bit channels.
    [[nodiscard]] Rgba8 pixel(std::uint32_t x, std::uint32_t y) const;

private:
    Shape shape_;
    std::shared_ptr<std::byte> texels_;
};

/// Reads a PNG, JPEG, TGA, BMP, Radiance HDR or DDS file. Its content tells which, not its name.
/// Colour comes back in an sRGB format or, if it has more than 8 bits, as linear floats.
Image load_image(const Path& file, Content content = Content::color);

/// Decodes such a file from memory. Errors call it `name`.
Image decode_image(std::span<const std::byte> file, Content content = Content::color,
                   std::string_view name = "image");

/// Writes the top level of the first layer as a PNG file of 8-bit RGBA. Floats are linear light,
/// and become sRGB unless they are `data`. One channel becomes grey, and SNORM zero becomes 128.
void save_png(const Image& image, const Path& file, Content content = Content::color);

/// Writes all levels and layers as a DDS file.
void save_dds(const Image& image, const Path& file);

}  // namespace sky
