#pragma once

#include <skyblue/error.h>
#include <skyblue/format.h>
#include <skyblue/size.h>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

// Messages are joined from pieces, because <format> adds seconds to each file that uses it.
namespace sky {

/// Text, a number, a format or a size, as part of a message.
class TextPiece {
public:
    TextPiece(const char* text) : text_(text) {}
    TextPiece(std::string_view text) : text_(text) {}
    TextPiece(const std::string& text) : text_(text) {}
    TextPiece(Format format) : text_(format_info(format).name) {}
    TextPiece(char) = delete;
    template <std::signed_integral Number>
    TextPiece(Number number) : own_(spell(std::int64_t{number})) {}
    template <std::unsigned_integral Number>
    TextPiece(Number number) : own_(spell(std::uint64_t{number})) {}
    TextPiece(double number);
    TextPiece(Size size);

    [[nodiscard]] std::string_view text() const { return own_.empty() ? text_ : own_; }

private:
    static std::string spell(std::int64_t number);
    static std::string spell(std::uint64_t number);

    std::string_view text_;
    std::string own_;
};

std::string join_pieces(std::initializer_list<TextPiece> pieces);

[[noreturn]] void throw_error(ErrorCode code, std::initializer_list<TextPiece> message);

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
    return join_pieces({pieces...});
}

/// Throws an Error whose message is the pieces joined.
template <class... Pieces>
[[noreturn]] void fail(ErrorCode code, const Pieces&... pieces) {
    throw_error(code, {pieces...});
}

/// Lowers ASCII letters only.
std::string to_lower(std::string_view text);

/// The candidate that `name` is most likely a misspelling of. Empty if none is close.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace sky
