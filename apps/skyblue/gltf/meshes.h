#pragma once

#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "gltf/materials.h"

namespace viewer::gltf {

/// Adds to a scene the geometry of the meshes that are asked for. Primitives that name the same
/// accessors share their vertices and their shape, so their objects can merge.
class MeshReader {
public:
    MeshReader(Asset& asset, MaterialReader& materials, Scene& scene);

    /// One object at the origin for each primitive of the mesh that `reference` is the index of.
    const std::vector<Object>& get(const Json& reference);

private:
    /// Position, normal, tangent, colour and two sets of texture coordinates.
    using Attributes = std::array<Json, 6>;
    using AccessorIndex = std::optional<std::size_t>;
    using GeometryKey = std::pair<std::array<AccessorIndex, 6>, sky::Topology>;
    /// The geometry, the indices and the mode.
    using ShapeKey = std::tuple<std::size_t, AccessorIndex, std::size_t>;

    std::size_t add_shape(const Json& primitive, const Attributes& attributes);
    std::size_t add_geometry(const Attributes& attributes, sky::Topology topology);
    std::vector<Vertex> read_vertices(const Attributes& attributes);
    std::vector<std::uint32_t> read_indices(const Json& primitive, std::size_t vertex_count);

    Asset* asset_;
    MaterialReader* materials_;
    Scene* scene_;
    std::vector<std::optional<std::vector<Object>>> meshes_;
    std::map<GeometryKey, std::size_t> geometries_;
    std::map<ShapeKey, std::size_t> shapes_;
    std::size_t vertex_total_ = 0;
    std::size_t index_total_ = 0;
};

}  // namespace viewer::gltf
