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
    shapes.reserve(scene.shapes.size());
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

sky::Pipeline create_pipeline(sky::Device& gpu, const Surface& surface, Use use, bool mirrored) {
    sky::PipelineDesc desc{
        .cull = surface.double_sided ? sky::Cull::none : sky::Cull::back,
        .front = mirrored ? sky::Winding::clockwise : sky::Winding::counter_clockwise};
    if (use == Use::shadow) {
        desc.depth = sky::Depth::less;
        desc.depth_bias.slope = 1.5f;
        return gpu.create_pipeline(
            surface.alpha == AlphaMode::mask ? shaders::shadow_masked : shaders::shadow_solid,
            desc);
    }
    desc.depth = sky::Depth::greater_equal;
    if (surface.alpha == AlphaMode::blend) {
        desc.depth_write = false;
        desc.blend = sky::blend::alpha;
    }
    return gpu.create_pipeline(object_shader(surface), desc);
}

}  // namespace

SceneResources::SceneResources(sky::Device& gpu, const Scene& scene)
    : gpu_(&gpu),
      scene_(&scene),
      meshes_(upload_shapes(gpu, scene)),
      white_(gpu.create_texture({.name = "white", .size = {1, 1}}, std::array{0xffffffffU})) {
    for (const auto& [name, image] : scene.images) {
        textures_.push_back(gpu.create_texture(image, {.name = name}));
    }
}

const sky::Material& SceneResources::material(const Object& object, Use use) {
    const Surface& surface = scene_->surfaces[object.surface];
    const bool mirrored = glm::determinant(glm::mat3(object.world)) < 0;
    // Solid shadows need no values, so those of all surfaces can merge.
    const bool is_shared = use == Use::shadow && surface.alpha != AlphaMode::mask;
    const auto [entry, is_new] = materials_.try_emplace(
        {is_shared ? nullptr : &surface, use, surface.double_sided, mirrored});
    if (is_new) {
        const sky::Pipeline pipeline = create_pipeline(*gpu_, surface, use, mirrored);
        entry->second = is_shared ? sky::Material(pipeline) : bind(pipeline, surface);
    }
    return entry->second;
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
        bindings.push_back({names[map][1], scene_->samplers[sampler]});
    }
    bindings.push_back({"Surface", constants});
    return {pipeline, bindings};
}

}  // namespace viewer
