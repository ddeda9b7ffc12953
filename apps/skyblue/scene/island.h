#pragma once

#include "scene/scene.h"

namespace viewer {

/// The built-in scene: floating islands of thousands of small objects.
Scene island_scene();

}  // namespace viewer
