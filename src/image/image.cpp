#include <skyblue/image.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/text.h"
#include "image/limits.h"

namespace sky {
namespace {

// calloc takes pages of zeros from the system, so a large image is not written twice.
std::shared_ptr<std::byte> allocate_zeros(const Shape& shape) {
    void* memory = std::calloc(shape.total_bytes(), 1);
    if (memory == nullptr) {
        fail(ErrorCode::out_of_memory, "There is no memory for a ", Size{shape.width, shape.height},
             " image of ", shape.total_bytes(), " bytes.");
    }
    return {static_cast<std::byte*>(memory), [](std::byte* bytes) { std::free(bytes); }};
}

std::size_t bytes_above(const Shape& shape, std::uint32_t mip) {
    std::size_t sum = 0;
    for (std::uint32_t level = 0; level < mip; ++level) sum += shape.bytes(level);
    return sum;
}

std::size_t offset_of(const Image& image, std::uint32_t mip, std::uint32_t layer) {
    const Shape& shape = image.shape();
    if (image.empty()) fail(ErrorCode::empty_handle, "The image is empty: it has no texels.");
    if (mip >= shape.mips || layer >= shape.layers) {
        fail(ErrorCode::out_of_range, "The image has ", shape.mips, " mip levels and ",
             shape.layers, " layers, so it has no level ", mip, " of layer ", layer, ".");
    }
    return layer * bytes_above(shape, shape.mips) + bytes_above(shape, mip);
}

}  // namespace

Region Shape::region(std::uint32_t mip) const noexcept {
    const auto side = [mip](std::uint32_t top) { return mip < 32 ? std::max(top >> mip, 1U) : 1U; };
    return {.width = side(width), .height = side(height), .depth = side(depth)};
}

std::size_t Shape::bytes(std::uint32_t mip) const noexcept {
    const FormatInfo& info = format_info(format);
    const Region level = region(mip);
    return std::size_t{info.row_bytes(level.width)} * info.rows(level.height) * level.depth;
}

std::size_t Shape::total_bytes() const noexcept { return layers * bytes_above(*this, mips); }

std::uint32_t Shape::full_mips() const noexcept {
    return static_cast<std::uint32_t>(std::bit_width(width | height | depth));
}

Image::Image(const Shape& shape) : shape_(shape) {
    check_shape(shape, "image", ErrorCode::invalid_argument);
    texels_ = allocate_zeros(shape);
}

Image::Image(const Shape& shape, std::shared_ptr<std::byte> texels)
    : shape_(shape), texels_(std::move(texels)) {
    check_shape(shape, "image", ErrorCode::invalid_argument);
}

std::span<const std::byte> Image::texels(std::uint32_t mip, std::uint32_t layer) const {
    return {texels_.get() + offset_of(*this, mip, layer), shape_.bytes(mip)};
}

std::span<std::byte> Image::edit(std::uint32_t mip, std::uint32_t layer) {
    const std::size_t offset = offset_of(*this, mip, layer);
    if (texels_.use_count() > 1) {
        std::shared_ptr<std::byte> copy = allocate_zeros(shape_);
        std::memcpy(copy.get(), texels_.get(), shape_.total_bytes());
        texels_ = std::move(copy);
    }
    return {texels_.get() + offset, shape_.bytes(mip)};
}

Rgba8 Image::pixel(std::uint32_t x, std::uint32_t y) const {
    const std::span<const std::byte> top = texels();
    const Format format = without_srgb(shape_.format);
    const bool is_bgra = format == Format::bgra8_unorm;
    if (!is_bgra && format_info(format).family != format_info(Format::rgba8_unorm).family) {
        fail(ErrorCode::unsupported_format, "Image::pixel needs four 8-bit channels, but this is ",
             shape_.format, ". Read it through Image::texels.");
    }
    if (x >= shape_.width || y >= shape_.height) {
        fail(ErrorCode::out_of_range, "Pixel ", x, ", ", y, " is outside the ", size(), " image.");
    }
    Rgba8 texel{};
    std::memcpy(texel.data(), &top[(std::size_t{y} * shape_.width + x) * texel.size()],
                texel.size());
    if (is_bgra) std::swap(texel[0], texel[2]);
    return texel;
}

}  // namespace sky
