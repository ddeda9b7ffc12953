#pragma once

#include <bit>
#include <cstddef>
#include <cstring>

namespace sky {

static_assert(std::endian::native == std::endian::little);

/// Reads a little-endian value at any alignment.
template <class T>
T load_bytes(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Writes one.
template <class T>
void store_bytes(std::byte* bytes, const T& value) {
    std::memcpy(bytes, &value, sizeof value);
}

}  // namespace sky
