#pragma once

#include <string>
#include <vector>

#include "support/json.h"

namespace viewer::gltf {

/// The bytes of a `data:` URI, or of a file relative to `folder`. Anything else is refused: opening
/// a model must never reach out to a server, as even a path such as `\\host\share` would.
std::vector<std::byte> read_uri(const Json& uri, const std::string& folder);

}  // namespace viewer::gltf
