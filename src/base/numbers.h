#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sky {

/// The number that all of `digits` spells, if it does and the number fits.
inline std::optional<std::uint64_t> parse_whole_number(std::string_view digits, int base = 10) {
    std::uint64_t number = 0;
    const char* first = digits.data();
    const char* last = first + digits.size();
    const auto [end, error] = std::from_chars(first, last, number, base);
    if (error != std::errc{} || end != last) return std::nullopt;
    return number;
}

}  // namespace sky
