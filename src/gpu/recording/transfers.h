#pragma once

#include "backend/commands.h"

namespace sky::detail {

class Journal;
class Recorder;
class TextureStorage;

// These three check nothing, and keep no copy for recovery.
void write_bytes(Recorder& recorder, const std::shared_ptr<BufferState>& buffer, std::size_t offset,
                 std::span<const std::byte> bytes);
void write_zeros(Recorder& recorder, const std::shared_ptr<BufferState>& buffer, std::size_t offset,
                 std::size_t size);
/// Null texels are zeros. The slices of a volume follow each other at the same row pitch.
void write_texels(Recorder& recorder, const std::shared_ptr<TextureStorage>& texture,
                  std::uint32_t mip, std::uint32_t layer, const Region& region,
                  const std::byte* texels, std::size_t row_pitch);

/// Adds a read of a raw buffer to the segment. `use` is for the message if it is not raw.
const BufferState& use_raw(Journal& journal, const Buffer& buffer, std::string_view use);
/// The same for `size` bytes of indirect arguments.
backend::BufferRange use_arguments(Journal& journal, const Buffer& buffer, std::size_t offset,
                                   std::size_t size);

}  // namespace sky::detail
