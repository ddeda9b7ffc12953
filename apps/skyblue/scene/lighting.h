#pragma once

#include <skyblue/image.h>

#include <array>

#include "scene/math.h"

// A panorama is equirectangular: +Y is along its top edge, and -Z in its middle.
namespace viewer {

/// The light of a panorama, split into a sun that casts a shadow and the rest.
struct Lighting {
    glm::vec3 towards_sun{0, 1, 0};
    glm::vec3 sun{0};      ///< What a white surface that faces it reflects.
    sky::Image ambient{};  ///< The rest, as a small panorama of `rgba32_float`.
    /// What a white surface reflects of the rest, as the factors of 1, y, z, x, xy, yz, 3zz - 1, xz
    /// and xx - yy of its normal.
    std::array<glm::vec4, 9> diffuse{};
    float exposure = 1;  ///< Brings a lit white surface to about 1.
};

/// The built-in sky as a panorama to look at.
sky::Image built_in_backdrop();

/// The light of the built-in sky.
Lighting built_in_lighting();

/// The light of a small panorama of `rgba32_float`. Its brightest spot becomes the sun.
Lighting lighting_of(sky::Image panorama);

}  // namespace viewer
