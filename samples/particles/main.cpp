// A galaxy that lives on the GPU. A compute shader moves the stars and appends those in view to a
// list, and an indirect draw takes that list's length: the CPU never learns it.
#include <charconv>
#include <cstddef>

#include "../shapes.h"

namespace {

constexpr std::uint32_t most_stars = 16'000'000;

// These match particles.hlsl.
struct Star {
    glm::vec2 position;
    glm::vec2 velocity;
    float age;
};

struct Spark {
    glm::vec2 clip;
    glm::vec3 color;
};

struct Galaxy {
    glm::mat4 view_projection;
    glm::vec2 spark_size;
    float time;
    float delta;
    std::uint32_t count;
};

std::uint32_t star_count(const sky::Runtime& runtime) {
    const auto arguments = runtime.arguments();
    if (arguments.empty()) return runtime.gpu().adapter().software ? 50'000 : 1'000'000;
    if (arguments.size() == 2 && arguments[0] == "--count") {
        std::uint32_t count = 0;
        const char* end = arguments[1].data() + arguments[1].size();
        const bool whole = std::from_chars(arguments[1].data(), end, count).ptr == end;
        if (whole && count >= 1 && count <= most_stars) return count;
    }
    throw sky::Error(sky::ErrorCode::invalid_argument,
                     "Expected --count and a number from 1 to " + std::to_string(most_stars) + ".");
}

class Particles final : public sky::App {
public:
    explicit Particles(sky::Runtime& runtime) : Particles(runtime.gpu(), star_count(runtime)) {}

    void draw(sky::Frame& frame) override {
        const auto time = static_cast<float>(frame.time().total);
        const glm::vec3 eye = shapes::direction(0, 0.09f + std::sin(time / 5) / 30) * 2.6f;
        const float size = std::max(1.5f / static_cast<float>(frame.size().height) * 2,
                                    2.5f / std::sqrt(static_cast<float>(count_)));
        const Galaxy galaxy{shapes::camera(eye, {0, -0.1f, 0}, frame.aspect()),
                            {size / frame.aspect(), size},
                            time,
                            static_cast<float>(frame.time().delta),
                            count_};

        frame.set_counter(sparks_, 0);
        frame.dispatch(simulate_, sky::threads(count_), {{"Galaxy", galaxy}});
        frame.copy_counter(sparks_, arguments_, offsetof(sky::DrawArguments, instances));

        sky::Pass pass = frame.render({.targets = glow_, .clear = sky::colors::black});
        pass.set("Galaxy", galaxy);
        pass.draw_indirect(shine_, arguments_, 0, 1, sky::Topology::triangle_strip);

        frame.render().draw_vertices(expose_, 3);
    }

private:
    Particles(sky::Device& gpu, std::uint32_t count)
        : count_(count),
          // A new buffer holds zeros, which the shader takes for stars that are not born yet.
          stars_(gpu.create_buffer(
              {.name = "stars", .count = count, .stride = sizeof(Star), .writable = true})),
          sparks_(gpu.create_buffer({.name = "sparks",
                                     .kind = sky::BufferKind::append,
                                     .count = count,
                                     .stride = sizeof(Spark)})),
          arguments_(gpu.create_buffer(std::array{sky::DrawArguments{.count = 4}},
                                       {.name = "arguments", .kind = sky::BufferKind::raw})),
          glow_(gpu.create_texture({.name = "glow",
                                    .window_scale = 1,
                                    .format = sky::Format::rgba16_float,
                                    .target = true})),
          simulate_(gpu.load_pipeline("particles.hlsl", {.entries = {.compute = "simulate"}}),
                    {{"stars", stars_}, {"new_sparks", sparks_}}),
          shine_(gpu.load_pipeline("particles.hlsl",
                                   {.entries = {.vertex = "spread", .pixel = "shine"},
                                    .blend = sky::blend::additive}),
                 {{"sparks", sparks_}}),
          expose_(gpu.load_pipeline("particles.hlsl",
                                    {.entries = {.vertex = "cover_screen", .pixel = "expose"}}),
                  {{"glow", glow_}}) {}

    std::uint32_t count_;
    sky::Buffer stars_, sparks_, arguments_;
    sky::Texture glow_;
    sky::Material simulate_, shine_, expose_;
};

}  // namespace

int main() {
    return sky::run<Particles>(
        {.title = "Particles",
         .help = "  --count N  the number of stars: 1000000, or 50000 on a software adapter\n"});
}
