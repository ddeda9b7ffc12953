#include "gpu/recording/buffer_copies.h"

#include <algorithm>

#include "base/align.h"

namespace sky::detail {
namespace {

backend::BufferRange whole_units(const backend::BufferRange& range) {
    const std::uint32_t unit = std::max(range.stride, 1U);
    const std::uint32_t first = range.offset - range.offset % unit;
    return {range.buffer, first, align_up(range.offset + range.size, unit) - first, range.stride};
}

void add_native_copy(Journal& journal, const backend::BufferRange& source,
                     const backend::BufferRange& target) {
    journal.stream.commands.emplace_back(backend::CopyBuffer{source, target.buffer, target.offset});
}

/// Copies the whole units around a range to a new raw buffer, and returns the range's place there.
backend::BufferRange detour(Journal& journal, const backend::BufferRange& range) {
    const backend::BufferRange whole = whole_units(range);
    const auto page = std::make_shared<BufferPage>(
        journal.device,
        backend::BufferDesc{.name = "copy in transit", .size = align_up(whole.size, 4)});
    journal.retain(page);
    add_native_copy(journal, whole, {page->native()});
    return {page->native(), range.offset - whole.offset, range.size};
}

}  // namespace

std::uint32_t transfer_unit(const BufferState& buffer) {
    const bool by_element =
        buffer.device().api == Api::d3d11 && buffer.desc().kind != BufferKind::raw;
    return by_element ? static_cast<std::uint32_t>(buffer.desc().stride) : 1;
}

backend::BufferRange transfer_range(const BufferState& buffer, std::size_t offset, std::size_t size,
                                    std::string_view action) {
    backend::BufferRange range = buffer.range(offset, size, action);
    range.stride = transfer_unit(buffer);
    return range;
}

backend::BufferRange readable_range(Journal& journal, const backend::BufferRange& range) {
    return whole_units(range) == range ? range : detour(journal, range);
}

void copy_range(Journal& journal, const backend::BufferRange& source,
                const backend::BufferRange& target) {
    // One native buffer cannot be source and target at once, and small buffers may share one.
    const bool clash =
        source.buffer == target.buffer ||
        (source.stride != target.stride && std::min(source.stride, target.stride) > 1);
    const backend::BufferRange from =
        clash ? detour(journal, source) : readable_range(journal, source);

    const backend::BufferRange whole = whole_units(target);
    if (whole == target) {
        add_native_copy(journal, from, target);
        return;
    }
    const backend::BufferRange patch = detour(journal, target);
    add_native_copy(journal, from, patch);
    add_native_copy(journal, {patch.buffer, 0, whole.size}, whole);
}

}  // namespace sky::detail
