#pragma once

#include "apps/model.h"
#include "base/text.h"
#include "gltf/load.h"

namespace test {

using sky::concat;

/// The members of a primitive that draws accessor 0.
inline constexpr std::string_view first_positions = R"("attributes":{"POSITION":0})";

/// A model whose accessor 0 is the triangle of the origin, +X and +Y.
inline Model triangle_model() {
    Model model;
    model.floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
    return model;
}

inline viewer::Scene load_text(std::string_view file, const std::string& path = "model.glb",
                               std::optional<std::size_t> scene = {}) {
    viewer::Progress progress;
    return viewer::gltf::load(std::as_bytes(std::span(file)), path, scene, progress);
}

inline viewer::Scene load(const Model& model) { return load_text(model.glb()); }

inline void check_close(const glm::vec3& actual, const glm::vec3& expected, float slack = 1e-4f) {
    CHECK_MESSAGE(glm::distance(actual, expected) <= slack,
                  concat(actual.x, " ", actual.y, " ", actual.z, " is not ", expected.x, " ",
                         expected.y, " ", expected.z));
}

}  // namespace test
