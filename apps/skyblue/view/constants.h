#pragma once

#include <array>

#include "scene/scene.h"

// What the shaders of a scene read, laid out as in shaders/*.hlsli.
namespace viewer {

struct ViewConstants {
    glm::mat4 view_projection;
    glm::vec4 eye;
    glm::vec3 ray_center;
    float exposure;
    glm::vec3 ray_right;
    float mip_bias;
    glm::vec3 ray_up;
    float backdrop_level;
};

struct LightConstants {
    glm::mat4 to_shadow;
    glm::vec3 towards_sun;
    float shadow_texel;
    glm::vec3 sun_color;
    float roughest_level;
    std::array<glm::vec4, 9> diffuse_factors;
};

struct SurfaceConstants {
    std::array<std::array<glm::vec4, 2>, map_count> maps{};
    float alpha_cutoff = 0;
    float normal_scale = 0;
    float occlusion_strength = 0;
    float blended = 0;
};

/// The `OBJECT_` inputs.
struct ObjectData {
    glm::mat3x4 world_rows;
    Finish finish;
};

}  // namespace viewer
