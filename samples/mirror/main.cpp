// A mirror by the stencil test, seen by two cameras on a split screen.
#include "../shapes.h"

namespace {

using shapes::direction;
using shapes::Object;
using shapes::place;

// The glass stands in the plane z = 0.
constexpr glm::vec3 glass_centre{0, 2.1f, 0};
constexpr glm::vec3 glass_size{2.6f, 1.9f, 1};

sky::Pipeline load(sky::Device& gpu, const sky::PipelineDesc& desc) {
    return gpu.load_pipeline("mirror.hlsl", desc);
}

class Mirror final : public sky::App {
public:
    explicit Mirror(sky::Device& gpu)
        : cube_(shapes::cube(gpu)),
          sphere_(shapes::sphere(gpu)),
          torus_(shapes::torus(gpu)),
          square_(shapes::square(gpu)),
          mask_(load(gpu, {.stencil = {.front = {.pass = sky::StencilOp::replace}},
                           .blend = sky::blend::no_color})),
          // A reflection turns the winding round.
          reflected_(load(gpu, {.defines = {{"REFLECTED"}},
                                .depth = sky::Depth::less,
                                .stencil = {.front = {.test = sky::Compare::equal}},
                                .cull = sky::Cull::back,
                                .front = sky::Winding::clockwise})),
          glass_(load(gpu, {.depth = sky::Depth::always, .blend = sky::blend::alpha})),
          solid_(load(gpu, {.depth = sky::Depth::less, .cull = sky::Cull::back})) {}

    void draw(sky::Frame& frame) override {
        const auto time = static_cast<float>(frame.time().total);
        sky::Pass pass =
            frame.render({.clear = sky::colors::sky_blue, .depth = sky::Format::d24_unorm_s8});
        pass.set_stencil_reference(1);

        const sky::Size size = pass.size();
        const float half = std::floor(static_cast<float>(size.width) / 2);
        const auto height = static_cast<float>(size.height);
        const float gap = std::floor(half / 100);
        const float sway = std::sin(time / 2) / 40;
        draw_view(pass, {0, 0, half - gap, height}, direction(-0.07f + sway, 0.05f) * 15.0f, time);
        draw_view(pass, {half + gap, 0, half - gap, height}, direction(0.06f, 0.085f) * 16.0f,
                  time);
    }

private:
    void draw_view(sky::Pass& pass, const sky::Viewport& view, const glm::vec3& eye,
                   float time) const {
        pass.set_viewport(view);
        pass.set("Camera", shapes::camera(eye, {0, 1.2f, 1}, view.width / view.height));

        // The glass first marks where the reflection shows. It then tints the reflection, and its
        // depth hides whatever really lies behind it.
        const Object glass{place(glass_centre, glass_size), {0.5f, 0.8f, 1, 0.2f}};
        pass.draw(square_, mask_, glass);
        draw_room(pass, reflected_, time);
        pass.draw(square_, glass_, glass);
        draw_room(pass, solid_, time);
        pass.draw(cube_, solid_,
                  Object{place(glass_centre - glm::vec3(0, 0, 0.11f), {2.8f, 2.1f, 0.1f}),
                         {0.2f, 0.08f, 0.03f, 1}});
    }

    void draw_room(sky::Pass& pass, const sky::Material& material, float time) const {
        for (int x = -4; x <= 4; ++x) {
            for (int z = -2; z <= 6; ++z) {
                const glm::vec3 shade((x + z) % 2 == 0 ? 0.75f : 0.2f);
                pass.draw(cube_, material,
                          Object{place({x, -0.1f, z}, {0.5f, 0.1f, 0.5f}), {shade, 1}});
            }
        }
        const glm::vec3 centre(0, 1.3f, 2.8f);
        for (int i = 0; i < 7; ++i) {
            const float share = static_cast<float>(i) / 7;
            const glm::vec3 position = centre + direction(share + time / 12) * 2.0f;
            pass.draw(sphere_, material,
                      Object{place({position.x, 0.35f, position.z}, glm::vec3(0.35f)),
                             shapes::hue(share)});
        }
        pass.draw(torus_, material,
                  Object{place(centre, glm::vec3(1.1f), 0.2f, direction(0.15f + time / 6)),
                         {1, 0.3f, 0.04f, 1}});
    }

    sky::Mesh cube_, sphere_, torus_, square_;
    sky::Material mask_, reflected_, glass_, solid_;
};

}  // namespace

int main() { return sky::run<Mirror>({.title = "Mirror"}); }
