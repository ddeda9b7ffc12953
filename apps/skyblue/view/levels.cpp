#include "view/levels.h"

#include <skyblue/error.h>

#include <algorithm>

#include "convert.hlsl.h"
#include "support/text.h"

namespace viewer {
namespace {

void check_level(const sky::Texture& texture, Level level) {
    const auto check = [&](std::string_view what, std::uint32_t index, std::uint32_t count) {
        if (index < count) return;
        throw sky::Error(sky::ErrorCode::out_of_range,
                         join(texture.name(), ": there is no ", what, " ", index, "; the last is ",
                              count - 1, "."));
    };
    check("mip level", level.mip, texture.shape().mips);
    check("layer", level.layer, layer_count(texture.shape(), level.mip));
}

/// The level in the texture's own format.
sky::Image read_stored(sky::Device& gpu, const sky::Texture& texture, Level level) {
    const sky::Shape shape = texture.shape();
    const bool is_volume = shape.type == sky::TextureType::volume;
    const sky::Image stored = gpu.read(texture.mip(level.mip).layer(is_volume ? 0 : level.layer));

    const sky::Region region = shape.region(level.mip);
    sky::Image plane({.format = shape.format, .width = region.width, .height = region.height});
    const std::size_t size = plane.texels().size();
    std::ranges::copy(stored.texels().subspan(is_volume ? size * level.layer : 0, size),
                      plane.edit().begin());
    return plane;
}

/// A format that holds all that the blocks of a compressed one decode to.
sky::Format decoded_format(const sky::FormatInfo& info) {
    using enum sky::Format;
    const bool is_signed = info.encoding == sky::Encoding::snorm;
    if (info.channels == 1) return is_signed ? r8_snorm : r8_unorm;
    if (info.channels == 2) return is_signed ? rg8_snorm : rg8_unorm;
    // An sRGB target may round the wrong way, where save_png encodes floats exactly.
    return info.encoding == sky::Encoding::unorm ? rgba8_unorm : rgba16_float;
}

}  // namespace

std::uint32_t layer_count(const sky::Shape& shape, std::uint32_t mip) {
    return shape.layers * shape.region(mip).depth;
}

sky::TextureView plane_of(sky::Device& gpu, const sky::Texture& texture, Level level) {
    check_level(texture, level);
    const sky::Shape shape = texture.shape();
    if (shape.type == sky::TextureType::plane && shape.layers == 1) return texture.mip(level.mip);
    // A copy, so that one shader serves every type of texture.
    return gpu.create_texture(read_stored(gpu, texture, level),
                              {.name = texture.name(), .mips = false});
}

sky::Image read_level(sky::Device& gpu, const sky::Texture& texture, Level level) {
    check_level(texture, level);
    const sky::FormatInfo& info = sky::format_info(texture.format());
    return info.is_compressed() ? read_as(gpu, plane_of(gpu, texture, level), decoded_format(info))
                                : read_stored(gpu, texture, level);
}

sky::Image read_as(sky::Device& gpu, const sky::TextureView& plane, sky::Format format) {
    const sky::Region region = plane.texture().shape().region(plane.range().mip);
    const sky::Texture target = gpu.create_texture({.name = "converted level",
                                                    .size = {region.width, region.height},
                                                    .format = format,
                                                    .target = true});
    sky::CommandList list = gpu.record();
    auto pass = list.render({.name = "convert", .targets = target});
    pass.set("image", plane);
    pass.draw_vertices(gpu.create_pipeline(shaders::convert), 3);
    const sky::Readback result = list.read(target);
    gpu.submit(list);
    return result.image();
}

}  // namespace viewer
