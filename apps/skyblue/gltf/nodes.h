#pragma once

#include <optional>
#include <vector>

#include "gltf/asset.h"
#include "scene/scene.h"

namespace viewer::gltf {

/// The nodes of an asset, checked to form trees, with their places in the world. Nothing here
/// recurses, so a chain may be of any length.
class Hierarchy {
public:
    explicit Hierarchy(Asset& asset);

    /// The nodes of an item of "scenes", or all nodes if that is missing. Parents come first.
    [[nodiscard]] std::vector<std::size_t> nodes_of(const Json& scene) const;

    /// Where a node's mesh appears: once, or once for each of its instances.
    [[nodiscard]] std::vector<glm::mat4> mesh_places(std::size_t node) const;

    /// The view of a node that has a camera.
    [[nodiscard]] Viewpoint viewpoint(std::size_t node) const;

private:
    void link_parents();
    void place_nodes();
    [[nodiscard]] std::vector<std::size_t> with_descendants(std::vector<std::size_t> roots) const;
    [[nodiscard]] glm::mat4 skin_place(const Json& skin) const;

    Asset* asset_;
    Json nodes_;
    std::vector<std::optional<std::size_t>> parents_;
    std::vector<std::size_t> order_;
    std::vector<glm::mat4> world_;
};

}  // namespace viewer::gltf
