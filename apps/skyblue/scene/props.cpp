#include "scene/props.h"

#include <skyblue/color.h>

#include "scene/lathe.h"

namespace viewer {
namespace {

using Profile = std::vector<glm::vec2>;

constexpr std::uint32_t bark = 0x6b4a32;
constexpr std::uint32_t plaster = 0xfff6e6;
constexpr std::uint32_t brick = 0xd9482f;
constexpr std::uint32_t balloon_sides = 16;

Profile pillar_profile() { return {{0, 0}, {1, 0}, {1, 1}, {0, 1}}; }
Profile spike_profile() { return {{0, 0}, {1, 0}, {0, 1}}; }
Profile ball_profile() { return {{0, -1}, {0.7f, -0.7f}, {1, 0}, {0.7f, 0.7f}, {0, 1}}; }
Profile balloon_profile() {
    return {{0, 0},        {0.18f, 0},     {0.55f, 0.5f},  {0.87f, 0.95f}, {1, 1.35f},
            {0.95f, 1.7f}, {0.75f, 2.02f}, {0.42f, 2.24f}, {0, 2.32f}};
}

std::size_t add_surface(Scene& scene, const Surface& surface) {
    scene.surfaces.push_back(surface);
    return scene.surfaces.size() - 1;
}

glm::vec3 above(const glm::vec3& point, float height) { return point + glm::vec3(0, height, 0); }

/// The scale of a round shape.
glm::vec3 sized(float radius, float height) { return {radius, height, radius}; }

}  // namespace

float hash(int x, int y, int seed) {
    std::uint32_t bits = 0;
    for (const int part : {x, y, seed, 0}) {
        bits = (bits + static_cast<std::uint32_t>(part) + 1) * 0x9e3779b1U;
        bits ^= bits >> 15;
    }
    return static_cast<float>(bits >> 8) / (1 << 24);
}

Finish paint(std::uint32_t rgb, float shade) {
    const auto channel = [&](int shift) {
        return sky::srgb_to_linear(static_cast<float>((rgb >> shift) & 0xff) / 255) * shade;
    };
    return {
        .base_color = {channel(16), channel(8), channel(0), 1}, .metallic = 0, .roughness = 0.9f};
}

Props::Props(Scene& scene)
    : scene_(&scene),
      solid_(add_surface(scene, {})),
      clear_(add_surface(scene, {.alpha = AlphaMode::blend})),
      prism_(add_lathe(scene, pillar_profile(), 6)),
      cone_(add_lathe(scene, spike_profile(), 7)),
      ball_(add_lathe(scene, ball_profile(), 7)),
      box_(add_lathe(scene, pillar_profile(), 4)),
      pyramid_(add_lathe(scene, spike_profile(), 4)),
      gores_(add_lathe(scene, balloon_profile(), balloon_sides, 2)) {}

void Props::add(std::size_t shape, const glm::vec3& position, const glm::vec3& scale,
                const Finish& finish, float angle) {
    const glm::mat3 axes = upright_axes({std::sin(angle), 0, std::cos(angle)});
    scene_->add({shape, finish.base_color.a < 1 ? clear_ : solid_, finish,
                 placement(position, scale, axes)});
}

void Props::column(const glm::vec3& top, float bottom, const Finish& finish) {
    add(prism_, {top.x, bottom, top.z}, sized(1, top.y - bottom), finish);
}

void Props::water(const glm::vec3& top, float bottom) {
    Finish finish = paint(0x2aa9e0);
    finish.base_color.a = 0.6f;
    finish.roughness = 0.15f;
    column(top, bottom, finish);
}

void Props::waterfall(const glm::vec3& top, float variety) {
    constexpr int pieces = 9;
    const float length = 1.3f + (0.7f * variety);
    for (int piece = 0; piece < pieces; ++piece) {
        const float fallen = static_cast<float>(piece) / pieces;
        Finish spray = paint(0x5cc2f0);
        spray.base_color = glm::mix(spray.base_color, glm::vec4(1, 1, 1, 0), fallen);
        spray.base_color.a *= 0.9f;
        spray.emissive = glm::vec3(spray.base_color) * 0.3f;
        add(prism_, above(top, -length * static_cast<float>(piece + 1)),
            sized(1 - (fallen / 2), length), spray);
    }
}

void Props::fir(const glm::vec3& foot, float variety) {
    const float size = 0.8f + (0.6f * variety);
    const Finish needles = paint(0x2c7a4b, 0.7f + (0.6f * variety));
    add(prism_, foot, sized(0.15f, 0.6f) * size, paint(bark));
    add(cone_, above(foot, 0.5f * size), sized(0.85f, 1.6f) * size, needles, 9 * variety);
    add(cone_, above(foot, 1.4f * size), sized(0.6f, 1.5f) * size, needles, 5 * variety);
}

void Props::oak(const glm::vec3& foot, float variety) {
    constexpr std::array<std::uint32_t, 5> leaves{0x5fae3c, 0xf2a7c3, 0x4c9e3a, 0xf0a030, 0x86c232};
    const float size = 0.75f + (0.35f * variety);
    add(prism_, foot, sized(0.16f, 1) * size, paint(bark));
    add(ball_, above(foot, 1.6f * size), glm::vec3(size),
        paint(leaves[static_cast<std::size_t>(variety * 97) % leaves.size()]), 9 * variety);
}

void Props::house(const glm::vec3& foot, float variety) {
    const float height = 1 + variety;
    const float angle = 20 * variety;
    add(box_, foot, sized(1, height), paint(plaster), angle);
    add(pyramid_, above(foot, height), sized(1.25f, 1), paint(brick, 0.7f + (variety / 2)), angle);
}

void Props::lighthouse(const glm::vec3& foot) {
    constexpr int bands = 6;
    constexpr float band_height = 1.2f;
    glm::vec3 place = foot;
    for (int band = 0; band < bands; ++band, place.y += band_height) {
        add(prism_, place, sized(1.25f - (0.08f * static_cast<float>(band)), band_height),
            paint(band % 2 == 0 ? brick : plaster));
    }
    Finish lamp = paint(0xffe9a0);
    lamp.emissive = {1.6f, 1.1f, 0.3f};
    add(prism_, place, sized(1.25f, 0.2f), paint(0x39404a));
    add(prism_, place, sized(0.6f, 1.2f), lamp);
    add(cone_, above(place, 1.2f), sized(1, 1), paint(brick));
}

void Props::balloon(const glm::vec3& foot, float size, std::uint32_t rgb) {
    add(box_, foot, sized(0.2f, 0.2f) * size, paint(bark, 1.6f), pi / 4);
    for (const float side : {-0.12f, 0.12f}) {
        add(box_, foot + glm::vec3(side * size, 0, 0), sized(0.015f, 0.5f) * size, paint(bark));
    }
    for (const bool striped : {false, true}) {
        Finish cloth = paint(striped ? rgb : plaster);
        cloth.roughness = 0.45f;
        add(gores_, above(foot, 0.45f * size), glm::vec3(size), cloth,
            striped ? 2 * pi / balloon_sides : 0);
    }
}

void Props::cloud(const glm::vec3& center, float size, int seed) {
    constexpr int puffs = 16;
    Finish vapor = paint(0xffffff, 0.6f);
    vapor.emissive = {0.45f, 0.5f, 0.58f};
    for (int puff = 0; puff < puffs; ++puff) {
        const float along = (2 * (static_cast<float>(puff) + hash(puff, 0, seed)) / puffs) - 1;
        const float radius = (0.5f - (0.3f * std::abs(along))) * (0.6f + (hash(puff, 1, seed) / 2));
        const glm::vec3 offset(1.3f * along, radius * 0.6f, hash(puff, 2, seed) - 0.5f);
        add(ball_, center + offset * size, sized(1, 0.8f) * (radius * size), vapor, 9 * along);
    }
}

}  // namespace viewer
