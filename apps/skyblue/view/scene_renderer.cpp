#include "view/scene_renderer.h"

#include <algorithm>

#include "view/scene_resources.h"

namespace viewer {
namespace {

constexpr std::uint32_t shadow_size = 2048;

ViewConstants view_constants(const sky::Frame& frame, const Camera& camera,
                             const Environment& environment, float exposure) {
    const Viewpoint& view = camera.viewpoint();
    const float slope = std::tan(view.fov / 2);
    return {.view_projection = camera.view_projection(frame.aspect()),
            .eye = view.half_height == 0 ? glm::vec4(view.position, 1) : glm::vec4(view.axes[2], 0),
            .ray_center = -view.axes[2],
            .exposure = exposure * environment.lighting().exposure,
            .ray_right = view.axes[0] * (slope * frame.aspect()),
            .mip_bias = frame.antialiaser().mip_bias(),
            .ray_up = view.axes[1] * slope,
            .backdrop_level =
                environment.backdrop_level(view.fov / static_cast<float>(frame.size().height))};
}

}  // namespace

SceneRenderer::SceneRenderer(sky::Device& gpu, const Scene& scene)
    : bounds_(scene.bounds),
      shadow_map_(gpu.create_texture({.name = "shadow map",
                                      .size = {shadow_size, shadow_size},
                                      .format = sky::Format::d32_float})) {
    // One draw for each object. The library merges them, once, as it makes the bundles.
    SceneResources resources(gpu, scene);
    sky::DrawList solid;
    sky::DrawList casters;
    for (const Object& object : scene.objects) {
        const Shape& shape = scene.shapes[object.shape];
        const sky::Mesh& mesh = resources.mesh(object);
        const ObjectData data{glm::mat3x4(glm::transpose(object.world)), object.finish};
        if (scene.surfaces[object.surface].alpha == AlphaMode::blend) {
            blended_.push_back({mesh, resources.material(object, Use::picture), data,
                                shape.bounds.transformed(object.world).center()});
            continue;
        }
        solid.draw(mesh, resources.material(object, Use::picture), data);
        if (scene.geometries[shape.geometry].topology == sky::Topology::triangles) {
            casters.draw(mesh, resources.material(object, Use::shadow), data);
        }
    }
    solid_ = gpu.create_bundle(solid);
    casters_ = gpu.create_bundle(casters);
}

void SceneRenderer::draw(sky::Frame& frame, const Camera& camera, Environment& environment,
                         float exposure) {
    const sky::Texture& reflections = environment.reflections(frame);
    cast_shadows(frame, environment.lighting().towards_sun);
    sort_blended(camera.viewpoint().axes[2]);

    const ViewConstants view = view_constants(frame, camera, environment, exposure);
    frame.antialiaser().set_camera(view.view_projection);

    auto pass = frame.render(
        {.name = "scene", .clear = sky::colors::black, .depth = true, .clear_depth = 0});
    pass.set("View", view);
    pass.set("Light", light_constants(environment.lighting(), reflections));
    pass.set("reflections", reflections);
    pass.set("shadow_map", shadow_map_);
    pass.draw(solid_);
    pass.draw_vertices(environment.backdrop(), 3);
    for (const BlendedObject& object : blended_)
        pass.draw(object.mesh, object.material, object.data);
}

void SceneRenderer::cast_shadows(sky::Frame& frame, const glm::vec3& towards_sun) {
    if (shadow_direction_ == towards_sun) return;
    auto pass = frame.render({.name = "shadow", .depth = shadow_map_});
    pass.set("Sun", light_projection(bounds_, towards_sun));
    pass.draw(casters_);
    shadow_direction_ = towards_sun;
}

void SceneRenderer::sort_blended(const glm::vec3& backwards) {
    if (sort_direction_ == backwards) return;
    std::ranges::stable_sort(blended_, {}, [&](const BlendedObject& object) {
        return glm::dot(object.center, backwards);
    });
    sort_direction_ = backwards;
}

LightConstants SceneRenderer::light_constants(const Lighting& lighting,
                                              const sky::Texture& reflections) const {
    const glm::mat4 to_shadow = light_projection(bounds_, lighting.towards_sun);
    const glm::mat3 rows = glm::transpose(glm::mat3(to_shadow));
    const float widest_side = 2 / std::min(glm::length(rows[0]), glm::length(rows[1]));
    return {.to_shadow = to_shadow,
            .towards_sun = lighting.towards_sun,
            .shadow_texel = widest_side / shadow_size,
            .sun_color = lighting.sun,
            .roughest_level = static_cast<float>(reflections.shape().mips - 1),
            .diffuse_factors = lighting.diffuse};
}

}  // namespace viewer
