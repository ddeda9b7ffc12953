#include "scene/lighting.h"

#include <algorithm>
#include <cstring>

namespace viewer {
namespace {

struct PanoramaTexel {
    glm::vec3 direction;
    float solid_angle;
    glm::vec3 radiance;
};

/// Calls `visit` with each texel of a panorama, and stores the radiance that it leaves there.
template <class Visit>
void for_each_texel(sky::Image& panorama, Visit visit) {
    const auto [width, height] = panorama.size();
    const glm::vec2 step(2 * pi / static_cast<float>(width), pi / static_cast<float>(height));
    std::byte* place = panorama.edit().data();
    for (std::uint32_t y = 0; y < height; ++y) {
        const float polar = (static_cast<float>(y) + 0.5f) * step.y;
        const float ring = std::sin(polar);
        const float up = std::cos(polar);
        for (std::uint32_t x = 0; x < width; ++x, place += sizeof(glm::vec4)) {
            const float azimuth = ((static_cast<float>(x) + 0.5f) * step.x) - pi;
            PanoramaTexel texel{{ring * std::sin(azimuth), up, -ring * std::cos(azimuth)},
                                ring * step.x * step.y,
                                {}};
            std::memcpy(&texel.radiance, place, sizeof(texel.radiance));
            visit(texel);
            std::memcpy(place, &texel.radiance, sizeof(texel.radiance));
        }
    }
}

float luminance(const glm::vec3& color) {
    return glm::dot(color, glm::vec3(0.2126f, 0.7152f, 0.0722f));
}

/// After Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps".
std::array<glm::vec4, 9> diffuse_light(sky::Image& panorama) {
    // Each harmonic's squared constant, times its share of a cosine lobe (1, 2/3 or 1/4), times pi.
    constexpr std::array weights{1 / 4.0f,   1 / 2.0f,  1 / 2.0f,   1 / 2.0f,  15 / 16.0f,
                                 15 / 16.0f, 5 / 64.0f, 15 / 16.0f, 15 / 64.0f};
    std::array<glm::vec4, 9> factors{};
    for_each_texel(panorama, [&](const PanoramaTexel& texel) {
        const glm::vec3& d = texel.direction;
        const std::array terms{1.0f,
                               d.y,
                               d.z,
                               d.x,
                               d.x * d.y,
                               d.y * d.z,
                               (3 * d.z * d.z) - 1,
                               d.x * d.z,
                               (d.x * d.x) - (d.y * d.y)};
        const glm::vec4 light(texel.radiance * (texel.solid_angle / pi), 0);
        for (std::size_t i = 0; i < terms.size(); ++i)
            factors[i] += light * (terms[i] * weights[i]);
    });
    return factors;
}

glm::vec3 towards_built_in_sun() { return glm::normalize(glm::vec3(-0.55f, 0.68f, 0.5f)); }

/// The colours of a sky straight down, at the horizon and straight up.
struct Gradient {
    glm::vec3 nadir;
    glm::vec3 horizon;
    glm::vec3 zenith;
};

glm::vec3 sky_radiance(const Gradient& sky, const glm::vec3& direction, float steepness) {
    const float clearness = 1 - std::exp(-steepness * std::abs(direction.y));
    const float glow = std::exp(14 * (glm::dot(direction, towards_built_in_sun()) - 1));
    return glm::mix(sky.horizon, direction.y > 0 ? sky.zenith : sky.nadir, clearness) +
           glm::vec3(0.9f, 0.75f, 0.5f) * glow;
}

sky::Image blank_panorama() {
    return sky::Image({.format = sky::Format::rgba32_float, .width = 256, .height = 128});
}

}  // namespace

sky::Image built_in_backdrop() {
    // Deep enough that white and grey models stand out.
    const Gradient blue{{0.04f, 0.14f, 0.42f}, {0.17f, 0.43f, 0.78f}, {0.05f, 0.17f, 0.55f}};
    sky::Image panorama = blank_panorama();
    for_each_texel(panorama, [&](PanoramaTexel& texel) {
        // No crease at the horizon.
        texel.radiance = sky_radiance(blue, texel.direction, 6 * std::abs(texel.direction.y));
    });
    return panorama;
}

Lighting built_in_lighting() {
    // Paler than the backdrop, so that a model keeps its own colours, and with a ground, so that
    // reflections show which way a surface faces.
    const Gradient pale{{0.3f, 0.28f, 0.26f}, {0.86f, 0.9f, 0.95f}, {0.3f, 0.38f, 0.56f}};
    Lighting lighting{.towards_sun = towards_built_in_sun(),
                      .sun = {0.9f, 0.82f, 0.69f},
                      .ambient = blank_panorama()};
    for_each_texel(lighting.ambient, [&](PanoramaTexel& texel) {
        texel.radiance = sky_radiance(pale, texel.direction, texel.direction.y > 0 ? 3.5f : 20);
    });
    lighting.diffuse = diffuse_light(lighting.ambient);
    return lighting;
}

Lighting lighting_of(sky::Image panorama) {
    Lighting lighting;
    float mean = 0;
    float peak = 0;
    for_each_texel(panorama, [&](PanoramaTexel& texel) {
        const bool finite = std::isfinite(luminance(texel.radiance));
        texel.radiance = finite ? glm::max(texel.radiance, 0.0f) : glm::vec3(0);
        mean += luminance(texel.radiance) * texel.solid_angle / (4 * pi);
        if (luminance(texel.radiance) <= peak) return;
        peak = luminance(texel.radiance);
        lighting.towards_sun = texel.direction;
    });

    // What is far above the mean, within 10 degrees of the peak, moves from the panorama to the
    // sun.
    const float ceiling = 8 * mean;
    constexpr float cosine_of_reach = 0.985f;
    for_each_texel(panorama, [&](PanoramaTexel& texel) {
        const float brightness = luminance(texel.radiance);
        if (brightness <= ceiling) return;
        if (glm::dot(texel.direction, lighting.towards_sun) < cosine_of_reach) return;
        const glm::vec3 excess = texel.radiance * (1 - (ceiling / brightness));
        lighting.sun += excess * (texel.solid_angle / pi);
        texel.radiance -= excess;
    });
    lighting.diffuse = diffuse_light(panorama);
    lighting.ambient = std::move(panorama);
    constexpr float wanted_mean = 0.6f;
    if (std::isnormal(mean)) lighting.exposure = wanted_mean / mean;
    return lighting;
}

}  // namespace viewer
