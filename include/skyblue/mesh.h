#pragma once

#include <skyblue/buffer.h>
#include <skyblue/elements.h>
#include <skyblue/format.h>
#include <skyblue/handle.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sky {

namespace detail {
class MeshState;

/// All that a draw needs of a mesh. The handle carries it, so a draw touches no other memory.
struct MeshDraw {
    const void* binding = nullptr;
    std::uint32_t id = 0;
    std::uint32_t count = 0;
    std::uint32_t first = 0;
    std::int32_t base_vertex = 0;
};
}  // namespace detail

/// The most vertex streams in a mesh.
inline constexpr std::uint32_t max_streams = 8;

/// How vertices form primitives. A pipeline with a hull shader reads them as its patches instead.
/// In a strip, the largest index value starts a new strip.
enum class Topology : std::uint8_t {
    triangles,
    triangle_strip,
    lines,
    line_strip,
    points,
    triangles_adjacent,
    triangle_strip_adjacent,
    lines_adjacent,
    line_strip_adjacent,
};

/// As an attribute's offset: straight after the attribute before it in the same stream.
inline constexpr std::uint32_t packed = 0xffffffff;

/// Where one shader input lies in a vertex.
struct Attribute {
    std::string semantic;  ///< As in HLSL, such as "POSITION" or "TEXCOORD1".
    Format format = Format::unknown;
    std::uint32_t offset = packed;
    std::uint32_t stream = 0;

    friend bool operator==(const Attribute&, const Attribute&) = default;
};

/// Describes a mesh.
struct MeshDesc {
    std::string_view name = "mesh";
    Topology topology = Topology::triangles;
    /// Empty means that a vertex is the shader's inputs, in order, as packed 32-bit components.
    /// With a layout, a shader may read any of the attributes, in any order.
    std::vector<Attribute> layout{};
};

/// Vertices, or 16- or 32-bit indices: an array to copy, or a raw buffer to read in place.
class Stream {
public:
    Stream() = default;
    /// An array is borrowed until the mesh is made. A buffer is shared with it.
    Stream(Elements elements) noexcept : elements_(elements) {}
    template <PlainArray Array>
    Stream(const Array& array) noexcept : elements_(array) {}
    Stream(Buffer buffer) noexcept : buffer_(std::move(buffer)) {}

    /// What it was made from. The other is empty.
    [[nodiscard]] const Elements& elements() const noexcept { return elements_; }
    [[nodiscard]] const Buffer& buffer() const noexcept { return buffer_; }

private:
    Elements elements_;
    Buffer buffer_;
};

/// One draw in a buffer of indirect arguments, for a mesh with indices. Without indices a draw has
/// four words (count, instances, first, first_instance) and the fifth is unused.
struct DrawArguments {
    std::uint32_t count = 0;
    std::uint32_t instances = 1;
    std::uint32_t first = 0;
    std::int32_t base_vertex = 0;
    std::uint32_t first_instance = 0;
};

/// Vertices, and perhaps indices, in GPU memory.
class Mesh : public detail::Handle<detail::MeshState> {
public:
    /// The indices that a draw reads, or the vertices if it has none.
    [[nodiscard]] std::uint32_t count() const;

    /// A submesh that shares this mesh's memory: `count` indices (or vertices) from `first`,
    /// with `base_vertex` added to each index.
    [[nodiscard]] Mesh part(std::uint32_t first, std::uint32_t count,
                            std::uint32_t base_vertex = 0) const;

    /// The buffer of one vertex stream, to update or read.
    [[nodiscard]] Buffer vertices(std::uint32_t stream = 0) const;
    /// The buffer of indices. Empty if there are none.
    [[nodiscard]] Buffer indices() const;

    /// The indirect arguments that draw this mesh. Meshes share buffers, so `first` and
    /// `base_vertex` are rarely 0.
    [[nodiscard]] DrawArguments arguments(std::uint32_t instances = 1) const;

private:
    friend detail::MeshState;
    detail::MeshDraw draw_;
};

}  // namespace sky
