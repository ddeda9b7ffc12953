#include "image/limits.h"

#include <algorithm>

#include "base/text.h"

namespace sky {
namespace {

// Direct3D's limit both on the layers of an array and on the sides of a volume.
constexpr std::uint32_t max_slices = 2048;

const char* find_contradiction(const Shape& shape) {
    if (format_info(shape.format).bytes == 0) return "it has no format";
    if (std::min({shape.width, shape.height, shape.depth, shape.layers, shape.mips}) == 0) {
        return "its width, height, depth, layers and mip levels must each be at least 1";
    }
    if (shape.mips > shape.full_mips()) return "it has more mip levels than lead down to 1x1";
    if (shape.type != TextureType::volume && shape.depth > 1) return "only a volume has a depth";
    if (shape.type == TextureType::volume && shape.layers > 1) return "a volume has no layers";
    if (shape.type == TextureType::line && shape.height > 1) return "a line has no height";
    if (shape.type == TextureType::cube && (shape.width != shape.height || shape.layers % 6 != 0)) {
        return "a cube needs six square faces";
    }
    return nullptr;
}

}  // namespace

void check_shape(const Shape& shape, std::string_view name, ErrorCode nonsense) {
    const Size size{shape.width, shape.height};
    const std::uint32_t max_side =
        shape.type == TextureType::volume ? max_slices : max_texture_size;
    if (std::max({shape.width, shape.height, shape.depth}) > max_side) {
        fail(ErrorCode::limit_exceeded, name, ": is ", size,
             shape.depth > 1 ? concat("x", shape.depth) : "", "; the limit is ", max_side,
             " texels a side. Scale it down or split it.");
    }
    if (shape.layers > max_slices) {
        fail(ErrorCode::limit_exceeded, name, ": has ", shape.layers, " layers; the limit is ",
             max_slices, ".");
    }
    if (const char* contradiction = find_contradiction(shape)) {
        fail(nonsense, name, ": is ", size, ", but ", contradiction, ".");
    }
}

}  // namespace sky
