#pragma once

#include "support/json.h"
#include "support/text.h"

namespace viewer::gltf {

/// The most of something that a scene may have. A small file can describe any amount, by naming
/// the same data again and again.
struct Limit {
    std::size_t most;
    std::string_view what;

    /// Refuses the file if `culprit` brings the scene's `total` past the limit.
    void check(std::size_t total, const Json& culprit) const {
        if (total <= most) return;
        culprit.fail(join("takes the scene past the limit of ", most, " ", what, "."),
                     sky::ErrorCode::limit_exceeded);
    }
};

inline constexpr Limit vertex_limit{50'000'000, "vertices"};
inline constexpr Limit index_limit{300'000'000, "indices"};
inline constexpr Limit object_limit{5'000'000, "objects"};

}  // namespace viewer::gltf
