#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sky {

/// The checksum of a PNG chunk.
std::uint32_t chunk_crc(std::span<const std::byte> bytes);

/// Continues the Adler-32 checksum of a zlib stream, which starts at 1.
std::uint32_t update_adler(std::uint32_t sum, std::span<const std::byte> bytes);

}  // namespace sky
