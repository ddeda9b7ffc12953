// Finds the object under the pointer. A pass draws each object's number to an integer target, and
// one texel of it comes back a frame or two later, with no wait for the GPU.
#include <array>
#include <deque>

#include "../shapes.h"

namespace {

constexpr std::uint32_t nothing = 0;

struct Thing {
    shapes::Object object;
    std::uint32_t id;
};

sky::Pipeline load(sky::Device& gpu, const char* pixel_entry) {
    return gpu.load_pipeline("picking.hlsl", {.entries = {.vertex = "vs", .pixel = pixel_entry},
                                              .depth = sky::Depth::less,
                                              .cull = sky::Cull::back});
}

class Picking final : public sky::App {
public:
    explicit Picking(sky::Runtime& runtime)
        : offscreen_(runtime.offscreen()),
          meshes_{shapes::sphere(runtime.gpu()), shapes::cube(runtime.gpu()),
                  shapes::torus(runtime.gpu())},
          shaded_(load(runtime.gpu(), "shade")),
          numbered_(load(runtime.gpu(), "number")),
          ids_(runtime.gpu().create_texture({.name = "ids",
                                             .window_scale = 1,
                                             .format = sky::Format::r32_uint,
                                             .target = true})) {}

    void update(const sky::Time& /*time*/, const sky::Input& input) override {
        if (input.motion() != sky::Point{}) pointer_ = {input.position().x, input.position().y};
        // With --out it waits, so that the picture does not depend on the GPU's speed.
        for (; !answers_.empty() && (offscreen_ || answers_.front().ready()); answers_.pop_front())
            picked_ = answers_.front().as<std::uint32_t>().front();
    }

    void draw(sky::Frame& frame) override {
        draw_things(frame.render(
                        {.clear = sky::colors::sky_blue, .depth = true, .order = sky::Order::free}),
                    shaded_, frame);

        const glm::ivec2 size(ids_.size().width, ids_.size().height);
        const glm::ivec2 texel = glm::clamp(pointer_.value_or(size / 2), {0, 0}, size - 1);
        sky::Pass pass = frame.render({.targets = ids_,
                                       .clear = sky::colors::black,
                                       .depth = true,
                                       .order = sky::Order::free});
        pass.set_scissor({texel.x, texel.y, 1, 1});
        draw_things(pass, numbered_, frame);
        const glm::uvec2 at(texel);
        answers_.push_back(frame.read(ids_, {.x = at.x, .y = at.y, .width = 1, .height = 1}));
    }

    // What was on its way back went with the device.
    void on_device_restored() override { answers_.clear(); }

private:
    void draw_things(sky::Pass pass, const sky::Material& material, const sky::Frame& frame) const {
        const auto time = static_cast<float>(frame.time().total);
        pass.set("view_projection", shapes::camera({0, 13, 13}, {0, 0, 0}, frame.aspect()));
        pass.set("picked", picked_);
        std::uint32_t id = nothing;
        for (int z = -2; z <= 2; ++z) {
            for (int x = -3; x <= 3; ++x) {
                const std::uint32_t shape = ++id % 3;
                const float phase = static_cast<float>(id) / 35;
                const glm::mat4 world =
                    shapes::place(glm::vec3(x, 0, z) * 2.5f, glm::vec3(shape == 1 ? 0.6f : 0.9f),
                                  phase * 3 + time / 9, {1, 2, 1});
                pass.draw(meshes_.at(shape), material, Thing{{world, shapes::hue(phase)}, id});
            }
        }
    }

    bool offscreen_;
    std::array<sky::Mesh, 3> meshes_;
    sky::Material shaded_, numbered_;
    sky::Texture ids_;
    std::optional<glm::ivec2> pointer_;  // Until it moves, the middle of the window stands in.
    std::deque<sky::Readback> answers_;
    std::uint32_t picked_ = nothing;
};

}  // namespace

int main() { return sky::run<Picking>({.title = "Picking"}); }
