#include "gpu/resources/geometry.h"

#include <algorithm>

#include "base/align.h"
#include "base/text.h"

namespace sky::detail {
namespace {

void check_attributes(DeviceState& device, const MeshDesc& desc, const VertexLayout& streams) {
    if (streams.stream_count > 1 && desc.layout.empty()) {
        fail(ErrorCode::vertex_layout, desc.name,
             ": a mesh with several streams needs a layout that says which holds what.");
    }
    for (std::size_t i = 0; i < desc.layout.size(); ++i) {
        const Attribute& attribute = desc.layout[i];
        const FormatInfo& info = format_info(attribute.format);
        if (!device.support(attribute.format).vertex) {
            fail(ErrorCode::unsupported_format, desc.name, ": ", attribute.semantic, " is ",
                 attribute.format,
                 ", which this device cannot read from a vertex. Choose another format.");
        }
        if (attribute.stream >= streams.stream_count) {
            fail(ErrorCode::vertex_layout, desc.name, ": ", attribute.semantic, " is in stream ",
                 attribute.stream, ", but the mesh has ", streams.stream_count,
                 ". Streams count from 0.");
        }
        const std::uint32_t offset = attribute_offset(desc.layout, i);
        const std::uint32_t stride = streams.strides.at(attribute.stream);
        const std::uint32_t alignment = std::min<std::uint32_t>(info.bytes, 4);
        if (!fits(offset, info.bytes, stride) || offset % alignment != 0 ||
            stride % alignment != 0) {
            fail(ErrorCode::vertex_layout, desc.name, ": ", attribute.semantic, " takes ",
                 info.bytes, " bytes from byte ", offset, " of a vertex of ", stride,
                 ". It must lie inside the vertex, aligned to ", alignment, ".");
        }
    }
}

}  // namespace

std::uint32_t attribute_offset(std::span<const Attribute> attributes, std::size_t index) {
    std::uint32_t offset = 0;
    for (std::size_t i = 0; i <= index; ++i) {
        if (attributes[i].stream != attributes[index].stream) continue;
        if (attributes[i].offset != packed) offset = attributes[i].offset;
        if (i < index) offset += format_info(attributes[i].format).bytes;
    }
    return offset;
}

Geometry::Geometry(DeviceState& owner, const VertexLayout& described, Sources pages)
    : Object(owner), layout(&described), sources(std::move(pages)) {
    Geometry::refill();
}

void Geometry::refill() {
    const auto bind = [](const Source& source, std::uint32_t stride) -> backend::BufferRange {
        if (!source.page) return {};
        return {source.page->native(), source.offset, source.page->size() - source.offset, stride};
    };
    binding.stream_count = layout->stream_count;
    for (std::uint32_t i = 0; i < max_streams; ++i)
        binding.streams.at(i) = bind(sources.at(i), layout->strides.at(i));
    binding.indices = bind(sources.back(), layout->index_size);
}

GeometryCache::GeometryCache(DeviceState& device) : device_(device) {
    for (std::size_t i = 0; i < bare_.size(); ++i) bare_.at(i).topology = static_cast<Topology>(i);
}

const VertexLayout& GeometryCache::layout(const MeshDesc& desc, const VertexLayout& streams) {
    const std::scoped_lock lock(mutex_);
    for (const VertexLayout& known : layouts_) {
        if (known.strides == streams.strides && known.index_size == streams.index_size &&
            known.topology == desc.topology && known.attributes == desc.layout) {
            return known;
        }
    }
    check_attributes(device_, desc, streams);
    return layouts_.emplace_back(VertexLayout{desc.layout, streams.strides, streams.stream_count,
                                              streams.index_size, desc.topology});
}

std::shared_ptr<Geometry> GeometryCache::shared(const VertexLayout& layout,
                                                const std::shared_ptr<BufferPage>& vertices,
                                                const std::shared_ptr<BufferPage>& indices) {
    return geometries_.find_or_make({&layout, vertices.get(), indices.get()}, [&] {
        Geometry::Sources sources;
        sources.front().page = vertices;
        sources.back().page = indices;
        return std::make_shared<Geometry>(device_, layout, std::move(sources));
    });
}

}  // namespace sky::detail
