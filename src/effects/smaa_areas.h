#pragma once

#include <skyblue/size.h>

#include <array>
#include <cstdint>
#include <vector>

namespace sky::detail {

/// The most sides that SMAA follows an edge for, each way.
inline constexpr std::uint32_t straight_reach = 32;
inline constexpr std::uint32_t diagonal_reach = 24;

/// The table has 4x4 blocks for straight lines, then 2x2 blocks for staircases to their right. The
/// kinds of a line's two ends choose the block, and the distances to them the texel.
inline constexpr Size smaa_areas_size{4 * (straight_reach + 1) + 2 * (diagonal_reach + 1),
                                      4 * (straight_reach + 1)};

/// Of the pixels below and above an edge, the share that lies across the true outline, in 255ths.
using AreaPair = std::array<std::uint8_t, 2>;

/// Computes the table, row by row.
std::vector<AreaPair> smaa_areas();

}  // namespace sky::detail
