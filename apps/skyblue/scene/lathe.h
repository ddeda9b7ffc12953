#pragma once

#include <span>

#include "scene/scene.h"

namespace viewer {

/// Adds a faceted shape to a scene, and returns its index. The profile, as radius and height from
/// the bottom up, is turned about Y in `sides` steps, of which only each `stride`-th gets faces.
std::size_t add_lathe(Scene& scene, std::span<const glm::vec2> profile, std::uint32_t sides,
                      std::uint32_t stride = 1);

}  // namespace viewer
