#pragma once

#include <optional>
#include <string>

#include "scene/scene.h"
#include "support/files.h"
#include "support/progress.h"

namespace viewer::gltf {

/// Whether the file at `path`, whose content is `file`, is meant as glTF.
bool is_gltf(Bytes file, const std::string& path);

/// Loads one scene of such a file: by default the one that it names, or else its first.
Scene load(Bytes file, const std::string& path, std::optional<std::size_t> scene_index,
           Progress& progress);

}  // namespace viewer::gltf
