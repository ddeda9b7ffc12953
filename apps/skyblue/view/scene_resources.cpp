#include "view/scene_resources.h"

#include <algorithm>

#include "object_masked.hlsl.h"
#include "object_plain.hlsl.h"
#include "object_textured.hlsl.h"
#include "shadow_masked.hlsl.h"
#include "shadow_solid.hlsl.h"
#include "view/constants.h"

namespace viewer {
namespace {

std::vector<sky::Mesh> upload_shapes(sky::Device& gpu, const Scene& scene) {
    sky::MeshDesc desc{.layout = {{"POSITION", sky::Format::rgb32_float},
                                  {"NORMAL", sky::Format::rgba16_snorm},
                                  {"TANGENT", sky::Format::rgba16_snorm},
                                  {"TEXCOORD", sky::Format::rgba32_float},
                                  {"COLOR", sky::Format::rgba16_unorm}}};
    std::vector<sky::Mesh> geometries;
    for (const Geometry& geometry : scene.geometries) {
        desc.topology = geometry.topology;
        geometries.push_back(geometry.indices.empty()
                                 ? sky::Mesh()
                                 : gpu.create_mesh(geometry.vertices, geometry.indices, desc));
    }
    std::vector<sky::Mesh> shapes;
    for (const Shape& shape : scene.shapes) {
        shapes.push_back(shape.count == 0
                             ? sky::Mesh()
                             : geometries[shape.geometry].part(shape.first, shape.count));
    }
    return shapes;
}

sky::CompiledShader object_shader(const Surface& surface) {
    if (surface.alpha == AlphaMode::mask) return shaders::object_masked;
    const bool textured = std::ranges::any_of(
        surface.maps, [](const TextureUse& use) { return use.image.has_value(); });
    return textured ? shaders::object_textured : shaders::object_plain;
}

sky::PipelineDesc object_state(const Surface& surface, bool mirrored) {
    const bool blended = surface.alpha == AlphaMode::blend;
    return {.depth = sky::Depth::greater_equal,
            .depth_write = !blended,
            .cull = surface.double_sided ? sky::Cull::none : sky::Cull::back,
            .front = mirrored ? sky::Winding::clockwise : sky::Winding::counter_clockwise,
            .blend = blended ? sky::blend::alpha : sky::Blend{}};
}

sky::PipelineDesc shadow_state() {
    return {.depth = sky::Depth::less, .depth_bias = {.slope = 1.5f}};
}

/// Anisotropic filtering is nearly free on a GPU, and many times dearer without one.
sky::Sampler sharpened(sky::Sampler sampler, const sky::Device& gpu) {
    const auto is_linear = [](sky::Filter filter) { return filter == sky::Filter::linear; };
    const std::array filters{sampler.minify, sampler.magnify, sampler.mip};
    if (std::ranges::all_of(filters, is_linear) && !gpu.adapter().software) sampler.anisotropy = 8;
    return sampler;
}

}  // namespace

SceneResources::SceneResources(sky::Device& gpu, const Scene& scene)
    : gpu_(&gpu),
      scene_(&scene),
      meshes_(upload_shapes(gpu, scene)),
      white_(gpu.create_texture({.name = "white", .size = {1, 1}}, std::array{0xffffffffU})),
      solid_shadow_(gpu.create_pipeline(shaders::shadow_solid, shadow_state())),
      materials_(scene.surfaces.size()) {
    for (const auto& [name, image] : scene.images) {
        textures_.push_back(gpu.create_texture(image, {.name = name}));
    }
}

const sky::Material& SceneResources::material(const Object& object) {
    const Surface& surface = scene_->surfaces[object.surface];
    const bool mirrored = glm::determinant(glm::mat3(object.world)) < 0;
    Variants& variants = materials_[object.surface];
    sky::Material& variant = mirrored ? variants.mirrored : variants.plain;
    if (!variant) {
        variant =
            bind(gpu_->create_pipeline(object_shader(surface), object_state(surface, mirrored)),
                 surface);
    }
    return variant;
}

const sky::Material& SceneResources::shadow_material(const Object& object) {
    const Surface& surface = scene_->surfaces[object.surface];
    if (surface.alpha != AlphaMode::mask) return solid_shadow_;
    sky::Material& variant = materials_[object.surface].shadow;
    if (!variant) {
        variant = bind(gpu_->create_pipeline(shaders::shadow_masked, shadow_state()), surface);
    }
    return variant;
}

sky::Material SceneResources::bind(const sky::Pipeline& pipeline, const Surface& surface) const {
    constexpr std::array<std::array<std::string_view, 2>, map_count> names{
        {{"base_texture", "base_sampler"},
         {"metal_rough_texture", "metal_rough_sampler"},
         {"normal_texture", "normal_sampler"},
         {"occlusion_texture", "occlusion_sampler"},
         {"emissive_texture", "emissive_sampler"}}};
    SurfaceConstants constants{.alpha_cutoff = surface.alpha_cutoff,
                               .normal_scale = surface.normal_scale,
                               .occlusion_strength = surface.occlusion_strength,
                               .blended = surface.alpha == AlphaMode::blend ? 1.0f : 0.0f};
    std::vector<sky::Binding> bindings;
    for (std::size_t map = 0; map < map_count; ++map) {
        const auto& [image, sampler, uv, to_u, to_v] = surface.maps[map];
        constants.maps[map] = {glm::vec4(to_u[0], to_u[1], to_u[2], uv),
                               glm::vec4(to_v[0], to_v[1], to_v[2], image ? 1 : 0)};
        bindings.push_back({names[map][0], image ? textures_[*image] : white_});
        bindings.push_back({names[map][1], sharpened(scene_->samplers[sampler], *gpu_)});
    }
    bindings.push_back({"Surface", constants});
    return {pipeline, bindings};
}

}  // namespace viewer
