// A deferred renderer: a shadow map, a G-buffer, a sky in a cube map, lighting and a post pass.
// Each pass reads what earlier ones wrote, and none says a word about barriers.
#include "../shapes.h"

namespace {

using shapes::direction;
using shapes::Object;
using shapes::place;

// The cbuffer Scene. HLSL starts each vector on a 16-byte line, hence vec4.
struct Scene {
    glm::mat4 view_projection;
    glm::mat4 clip_to_world;
    glm::mat4 sun_projection;
    glm::vec4 eye;
    glm::vec4 to_sun;
};

sky::Pipeline load_screen_pass(sky::Device& gpu, const char* entry) {
    return gpu.load_pipeline("shadows.hlsl",
                             {.entries = {.vertex = "cover_screen", .pixel = entry}});
}

// It follows the window's size, and so do the materials that read it.
sky::Texture window_target(sky::Device& gpu, std::string_view name, sky::Format format) {
    return gpu.create_texture({.name = name, .window_scale = 1, .format = format, .target = true});
}

class Shadows final : public sky::App {
public:
    explicit Shadows(sky::Device& gpu)
        : cube_(shapes::cube(gpu)),
          sphere_(shapes::sphere(gpu)),
          torus_(shapes::torus(gpu)),
          shadow_map_(gpu.create_texture(
              {.name = "shadow map", .size = {2048, 2048}, .format = sky::Format::d16_unorm})),
          sky_map_(gpu.create_texture({.name = "sky",
                                       .size = {128, 128},
                                       .format = sky::Format::rgba16_float,
                                       .type = sky::TextureType::cube,
                                       .mips = sky::all,
                                       .target = true})),
          colors_(window_target(gpu, "colours", sky::Format::rgba8_srgb)),
          normals_(window_target(gpu, "normals", sky::Format::rgba16_float)),
          depths_(window_target(gpu, "depths", sky::Format::d32_float)),
          radiance_(window_target(gpu, "radiance", sky::Format::rgba16_float)),
          caster_(gpu.load_pipeline("shadows.hlsl", {.entries = {.vertex = "cast_shadow"},
                                                     .depth = sky::Depth::less,
                                                     .depth_bias = {.constant = 8, .slope = 3}})),
          surface_(gpu.load_pipeline("shadows.hlsl",
                                     {.entries = {.vertex = "project", .pixel = "fill_gbuffer"},
                                      .depth = sky::Depth::less,
                                      .cull = sky::Cull::back})),
          sky_painter_(load_screen_pass(gpu, "paint_sky")),
          lighting_(load_screen_pass(gpu, "light"), {{"colors", colors_},
                                                     {"normals", normals_},
                                                     {"depths", depths_},
                                                     {"shadow_map", shadow_map_},
                                                     {"sky_map", sky_map_}}),
          post_(load_screen_pass(gpu, "tone_map"), {{"radiance", radiance_}}) {}

    void draw(sky::Frame& frame) override {
        const auto time = static_cast<float>(frame.time().total);
        const glm::vec3 eye = direction(0.04f + time / 90, 0.04f) * 15.0f;
        const glm::vec3 to_sun = direction(0.3f, 0.085f);
        const glm::mat4 camera = shapes::camera(eye, {0, 1.1f, 0}, frame.aspect());
        const glm::mat4 sun = glm::ortho(-8.0f, 8.0f, -7.0f, 7.0f, -12.0f, 30.0f) *
                              glm::lookAt(to_sun, {0, 0, 0}, {0, 1, 0});
        const Scene scene{camera, glm::inverse(camera), sun, {eye, 1}, {to_sun, 0}};

        paint_sky(frame, scene);
        draw_objects(frame.render({.name = "shadow map", .depth = shadow_map_}), caster_, scene,
                     time);
        draw_objects(frame.render({.name = "G-buffer",
                                   .targets = {colors_, normals_},
                                   .clear = sky::colors::transparent,
                                   .depth = depths_}),
                     surface_, scene, time);

        sky::Pass lighting = frame.render({.name = "lighting", .targets = radiance_});
        lighting.set("Scene", scene);
        lighting.draw_vertices(lighting_, 3);

        frame.render({.name = "post"}).draw_vertices(post_, 3);
    }

private:
    void paint_sky(sky::Frame& frame, const Scene& scene) const {
        for (std::uint32_t face = 0; face < 6; ++face) {
            sky::Pass pass = frame.render({.name = "sky", .targets = sky_map_.layer(face)});
            pass.set("Scene", scene);
            pass.set("face", face);
            pass.draw_vertices(sky_painter_, 3);
        }
        // Rough surfaces read the blurred levels.
        frame.generate_mips(sky_map_);
    }

    // The alpha of a colour says how much of a mirror the surface is.
    void draw_objects(sky::Pass pass, const sky::Material& material, const Scene& scene,
                      float time) const {
        constexpr glm::vec4 sand{0.5f, 0.42f, 0.33f, 0};
        constexpr glm::vec4 marble{0.8f, 0.77f, 0.7f, 0};
        constexpr glm::vec4 gold{1, 0.55f, 0.12f, 0.35f};
        pass.set("Scene", scene);
        pass.draw(cube_, material, Object{place({0, -1, 0}, {200, 1, 200}), sand});
        pass.draw(cube_, material, Object{place({0, 0, 0}, {1.6f, 0.3f, 1.6f}), marble});
        for (int i = 0; i < 10; ++i) {
            const float around = static_cast<float>(i) / 10;
            const glm::vec3 foot = direction(around) * 5.5f;
            const glm::vec3 up(0, 1.1f + 0.45f * std::cos((around - 0.5f) * shapes::turn), 0);
            pass.draw(cube_, material,
                      Object{place(foot + up, {0.3f, up.y, 0.3f}, around), marble});
            pass.draw(sphere_, material,
                      Object{place(foot + up * 2.0f + glm::vec3(0, 0.45f, 0), glm::vec3(0.45f)),
                             {glm::vec3(shapes::hue(around)), 0.1f}});
        }
        const glm::vec3 centre(0, 2.3f, 0);
        pass.draw(sphere_, material, Object{place(centre, glm::vec3(0.8f)), glm::vec4(1)});
        pass.draw(torus_, material,
                  Object{place(centre, glm::vec3(1.9f), 0.19f, direction(0.2f + time / 8)), gold});
    }

    sky::Mesh cube_, sphere_, torus_;
    sky::Texture shadow_map_, sky_map_, colors_, normals_, depths_, radiance_;
    sky::Material caster_, surface_, sky_painter_, lighting_, post_;
};

}  // namespace

int main() { return sky::run<Shadows>({.title = "Shadows"}); }
