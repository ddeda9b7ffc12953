#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <utility>
#include <vector>

namespace sky {
namespace {

// Levenshtein's distance, a row at a time.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

TextPiece::TextPiece(double number) {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    own_.assign(
        first,
        std::to_chars(first, first + digits.size(), number, std::chars_format::general, 6).ptr);
}

TextPiece::TextPiece(Size size) : own_(concat(size.width, "x", size.height)) {}

std::string TextPiece::spell(std::int64_t number) { return std::to_string(number); }

std::string TextPiece::spell(std::uint64_t number) { return std::to_string(number); }

std::string join_pieces(std::initializer_list<TextPiece> pieces) {
    std::string text;
    for (const TextPiece& piece : pieces) text += piece.text();
    return text;
}

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates) {
    const std::string wanted = to_lower(name);
    std::string_view nearest;
    std::size_t least = std::max<std::size_t>(2, name.size() / 3) + 1;
    for (const std::string_view candidate : candidates) {
        const std::size_t distance = edit_distance(wanted, to_lower(candidate));
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

}  // namespace sky
