// Two ways to take work off the main thread. What stands still is a bundle, recorded once. What
// moves is recorded anew each frame, by several threads, each on a list of its own.
#include <array>
#include <future>

#include "../shapes.h"

namespace {

using shapes::direction;
using shapes::Object;
using shapes::place;

constexpr int flocks = 4;
constexpr int birds_in_flock = 2000;

// A number from 0 to 1 that looks random, and is the same on every run.
float noise(int index) {
    std::uint32_t bits = static_cast<std::uint32_t>(index) * 0x9e3779b9U;
    bits = (bits ^ (bits >> 15U)) * 0x85ebca6bU;
    return static_cast<float>((bits ^ (bits >> 13U)) & 0xffffU) / 0xffff;
}

class Threads final : public sky::App {
public:
    explicit Threads(sky::Device& gpu)
        : cube_(shapes::cube(gpu)),
          lit_(gpu.load_pipeline("threads.hlsl",
                                 {.depth = sky::Depth::less, .cull = sky::Cull::back})),
          city_(gpu.create_bundle(plan_city())) {}

    void draw(sky::Frame& frame) override {
        const auto time = static_cast<float>(frame.time().total);
        const glm::mat4 camera =
            shapes::camera(direction(0.1f + time / 120, 0.06f) * 75.0f, {0, 11, 0}, frame.aspect());

        sky::Pass pass =
            frame.render({.name = "city", .clear = sky::colors::sky_blue, .depth = true});
        pass.set("Camera", camera);
        pass.draw(city_);

        std::array<std::future<sky::CommandList>, flocks> recordings;
        for (int flock = 0; flock < flocks; ++flock) {
            recordings.at(flock) = std::async(std::launch::async, &Threads::record_flock, this,
                                              frame.fork(), flock, camera, time);
        }
        std::array<sky::CommandList, flocks> lists;
        for (int flock = 0; flock < flocks; ++flock) lists.at(flock) = recordings.at(flock).get();
        // They run in this order, whichever thread was first.
        frame.join(lists);
    }

private:
    [[nodiscard]] sky::DrawList plan_city() const {
        sky::DrawList draws;
        draws.draw(cube_, lit_, Object{place({0, -1, 0}, {300, 1, 300}), {0.08f, 0.1f, 0.13f, 1}});
        for (int x = -30; x <= 30; ++x) {
            for (int z = -30; z <= 30; ++z) {
                const glm::vec2 lot = glm::vec2(x, z) * 3.0f;
                const float chance = noise(x * 100 + z);
                const float height =
                    0.4f + chance * (1.2f + 11 * std::exp(-glm::dot(lot, lot) / 170));
                draws.draw(cube_, lit_,
                           Object{place({lot.x, height, lot.y}, {1, height, 1}),
                                  {glm::vec3(0.45f + 0.4f * noise(z * 100 + x)), 1}});
            }
        }
        return draws;
    }

    [[nodiscard]] sky::CommandList record_flock(sky::CommandList list, int flock,
                                                const glm::mat4& camera, float time) const {
        const float share = static_cast<float>(flock) / flocks;
        // With no clear, the pass keeps the colour and the depth of the city.
        sky::Pass pass = list.render({.name = "flock", .depth = true});
        pass.set("Camera", camera);
        for (int bird = 0; bird < birds_in_flock; ++bird) {
            const float around = noise(bird * 3) + time / (14 + 8 * noise(bird * 3 + 1));
            const float wave = std::sin((around * 2 + share) * shapes::turn);
            const glm::vec3 position = direction(around) * (20 + 14 * share) +
                                       glm::vec3(0, 16 + 5 * wave, 0) +
                                       direction(noise(bird * 3 + 1), noise(bird * 3 + 2)) * 1.3f;
            pass.draw(cube_, lit_,
                      Object{place(position, {0.3f, 0.06f, 0.12f}, around),
                             shapes::hue(share + noise(bird) / 10)});
        }
        // This translates the list here, so that submitting it costs the main thread little.
        list.close();
        return list;
    }

    sky::Mesh cube_;
    sky::Material lit_;
    sky::Bundle city_;
};

}  // namespace

int main() { return sky::run<Threads>({.title = "Threads"}); }
