#pragma once

#include <concepts>
#include <type_traits>

namespace sky {

template <std::unsigned_integral T>
constexpr T divide_up(T value, std::type_identity_t<T> divisor) {
    return value / divisor + (value % divisor == 0 ? 0 : 1);
}

/// The next multiple of `alignment`, which need not be a power of two.
template <std::unsigned_integral T>
constexpr T align_up(T value, std::type_identity_t<T> alignment) {
    return divide_up(value, alignment) * alignment;
}

/// Whether `count` items from `first` lie within `total`, with no overflow on the way.
constexpr bool fits(unsigned long long first, unsigned long long count, unsigned long long total) {
    return first <= total && count <= total - first;
}

}  // namespace sky
