#include "view/environment.h"

#include <skyblue/error.h>

#include <algorithm>
#include <bit>

#include "backdrop.hlsl.h"
#include "prefilter.hlsl.h"
#include "view/levels.h"

namespace viewer {
namespace {

constexpr sky::Sampler panorama_sampler{.address_u = sky::Address::wrap,
                                        .address_v = sky::Address::clamp};

struct FaceConstants {
    glm::vec3 center;
    float roughness;
    glm::vec3 right;
    float texel_solid_angle;
    glm::vec3 up;
    std::uint32_t sample_count;
};

sky::Texture upload_panorama(sky::Device& gpu, const sky::Image& image, const std::string& name) {
    const sky::Shape& shape = image.shape();
    if (shape.type != sky::TextureType::plane || shape.layers != 1 ||
        sky::format_info(shape.format).is_integer()) {
        throw sky::Error(
            sky::ErrorCode::bad_file,
            name + ": the light must be one equirectangular picture, such as an .hdr.");
    }
    return gpu.create_texture(image, {.name = name});
}

/// Light needs no detail, and any format becomes floats on the way.
sky::Image small_copy(sky::Device& gpu, const sky::Texture& panorama) {
    constexpr std::uint32_t max_side = 512;
    const sky::Shape shape = panorama.shape();
    std::uint32_t mip = 0;
    while (mip + 1 < shape.mips && std::max(shape.width, shape.height) >> mip > max_side) ++mip;
    return read_as(gpu, panorama.mip(mip), sky::Format::rgba32_float);
}

}  // namespace

Environment::Environment(sky::Device& gpu)
    : panorama_(gpu.create_texture(built_in_backdrop(), {.name = "sky", .mips = false})),
      lighting_(built_in_lighting()) {
    create_resources(gpu);
}

Environment::Environment(sky::Device& gpu, const sky::Image& panorama, const std::string& name)
    : panorama_(upload_panorama(gpu, panorama, name)),
      lighting_(lighting_of(small_copy(gpu, panorama_))) {
    create_resources(gpu);
}

void Environment::create_resources(sky::Device& gpu) {
    backdrop_ = {gpu.create_pipeline(shaders::backdrop,
                                     {.depth = sky::Depth::greater_equal, .depth_write = false}),
                 {{"backdrop", panorama_}, {"panorama_sampler", panorama_sampler}}};
    prefilter_ = {gpu.create_pipeline(shaders::prefilter),
                  {{"panorama", gpu.create_texture(lighting_.ambient, {.name = "ambient light"})},
                   {"panorama_sampler", panorama_sampler}}};

    // Four faces go round the panorama's width. The roughest level is 4 by 4.
    const std::uint32_t side = std::max(64U, std::bit_floor(lighting_.ambient.size().width / 4));
    reflections_ = gpu.create_texture({.name = "reflections",
                                       .size = {side, side},
                                       .format = sky::Format::rgba16_float,
                                       .type = sky::TextureType::cube,
                                       .mips = static_cast<std::uint32_t>(std::bit_width(side / 4)),
                                       .target = true});
}

float Environment::backdrop_level(float pixel_angle) const {
    return std::log2(pixel_angle * static_cast<float>(panorama_.size().height) / pi);
}

const sky::Texture& Environment::reflections(sky::CommandList& list) {
    if (!filled_) fill_reflections(list);
    filled_ = true;
    return reflections_;
}

void Environment::fill_reflections(sky::CommandList& list) const {
    const glm::vec3 x(1, 0, 0);
    const glm::vec3 y(0, 1, 0);
    const glm::vec3 z(0, 0, 1);
    const std::array centers{x, -x, y, -y, z, -z};
    const std::array ups{y, y, -z, z, y, y};
    const auto [width, height] = lighting_.ambient.size();
    const std::uint32_t mips = reflections_.shape().mips;

    list.begin_scope("reflections");
    for (std::uint32_t mip = 0; mip < mips; ++mip) {
        for (std::uint32_t face = 0; face < centers.size(); ++face) {
            auto pass = list.render({.name = "face", .targets = reflections_.mip(mip).layer(face)});
            pass.set(
                "Face",
                FaceConstants{.center = centers[face],
                              .roughness = static_cast<float>(mip) / static_cast<float>(mips - 1),
                              .right = glm::cross(ups[face], centers[face]),
                              .texel_solid_angle = 2 * pi * pi / static_cast<float>(width * height),
                              .up = ups[face],
                              .sample_count = mip == 0 ? 1 : 16U << std::min(mip, 4U)});
            pass.draw_vertices(prefilter_, 3);
        }
    }
    list.end_scope();
}

}  // namespace viewer
