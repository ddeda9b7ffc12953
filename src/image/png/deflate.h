#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sky {

/// Appends `data` to a deflate stream (RFC 1951) as blocks that end on a whole byte. It finds only
/// runs of one byte, which is most of what filtered rows offer, and so runs several times faster
/// than stb_image_write.
void deflate_piece(std::span<const std::byte> data, bool is_last, std::vector<std::byte>& stream);

}  // namespace sky
