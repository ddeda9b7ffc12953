#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sky::shader {

/// A 64-bit hash. Pass one as the seed of the next to chain them.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace sky::shader
