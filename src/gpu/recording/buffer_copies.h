#pragma once

#include "gpu/recording/journal.h"
#include "gpu/resources/buffer.h"

// Direct3D 11 drops a copy or an update that covers part of a structured buffer's element, and a
// copy between structured buffers of different strides (functional specification, 5.6.5 and
// 5.6.8). Such transfers go through a raw buffer.
namespace sky::detail {

/// The bytes that the device moves in and out of a buffer at a time: 1, or a whole element.
std::uint32_t transfer_unit(const BufferState& buffer);

/// As BufferState::range, but with that unit as its stride, which the functions below expect.
/// Staging memory has a stride of 0.
backend::BufferRange transfer_range(const BufferState& buffer, std::size_t offset, std::size_t size,
                                    std::string_view action);

/// The same bytes, in a place that the device can copy exactly them from.
backend::BufferRange readable_range(Journal& journal, const backend::BufferRange& range);

/// Records a copy between any two ranges of equal size.
void copy_range(Journal& journal, const backend::BufferRange& source,
                const backend::BufferRange& target);

}  // namespace sky::detail
