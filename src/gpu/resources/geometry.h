#pragma once

#include <list>
#include <tuple>

#include "base/weak_cache.h"
#include "gpu/resources/buffer_arena.h"

namespace sky::detail {

/// All that a pipeline variant needs to know of a mesh. Equal layouts have one address.
struct VertexLayout {
    std::vector<Attribute> attributes;  ///< As the user gave them.
    std::array<std::uint32_t, max_streams> strides{};
    std::uint32_t stream_count = 0;
    std::uint32_t index_size = 0;
    Topology topology = Topology::triangles;
};

constexpr bool is_strip(Topology topology) {
    return topology == Topology::triangle_strip || topology == Topology::line_strip ||
           topology == Topology::triangle_strip_adjacent ||
           topology == Topology::line_strip_adjacent;
}

/// The buffers that are bound for a mesh. Meshes in the same pages share one.
class Geometry final : public Object {
public:
    struct Source {
        std::shared_ptr<BufferPage> page;
        std::uint32_t offset = 0;
    };
    /// Each stream, then the indices.
    using Sources = std::array<Source, max_streams + 1>;

    Geometry(DeviceState& owner, const VertexLayout& described, Sources pages);

    void refill() override;

    const VertexLayout* layout;
    const Sources sources;
    backend::Geometry binding;
};

/// Thread-safe.
class GeometryCache {
public:
    explicit GeometryCache(DeviceState& device);

    /// Checks a layout the first time that it is seen. Its attributes come from `desc`.
    const VertexLayout& layout(const MeshDesc& desc, const VertexLayout& streams);
    /// The layout of a draw with no mesh.
    [[nodiscard]] const VertexLayout& layout(Topology topology) const {
        return bare_.at(static_cast<std::size_t>(topology));
    }

    /// Whole pages for at most one stream and the indices.
    std::shared_ptr<Geometry> shared(const VertexLayout& layout,
                                     const std::shared_ptr<BufferPage>& vertices,
                                     const std::shared_ptr<BufferPage>& indices);

private:
    DeviceState& device_;
    std::array<VertexLayout, 9> bare_;
    std::mutex mutex_;
    std::list<VertexLayout> layouts_;
    WeakCache<std::tuple<const void*, const void*, const void*>, Geometry> geometries_;
};

/// Where an attribute of a layout starts in its stream.
std::uint32_t attribute_offset(std::span<const Attribute> attributes, std::size_t index);

}  // namespace sky::detail
