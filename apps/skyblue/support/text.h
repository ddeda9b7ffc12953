#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace viewer {

/// Text and whole numbers, one after the other.
template <class... Pieces>
std::string join(const Pieces&... pieces) {
    std::string text;
    const auto append = [&]<class Piece>(const Piece& piece) {
        if constexpr (std::integral<Piece>) {
            text += std::to_string(piece);
        } else {
            text += piece;
        }
    };
    (append(pieces), ...);
    return text;
}

/// The items, with a separator between each two.
inline std::string separated(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items)
        text.append(&item == items.data() ? "" : separator) += item;
    return text;
}

}  // namespace viewer
