#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shader/sources.h"

namespace sky::shader {

/// One error or warning of the compiler.
struct Message {
    std::string place;    ///< "C:\app\crate.hlsl(12,5)", which editors can open.
    std::string text;     ///< "error X3004: undeclared identifier 'albdo'"
    std::string excerpt;  ///< The source line, and a line that points into it. May be empty.

    [[nodiscard]] bool is_warning() const { return text.starts_with("warning"); }
    /// `number` is the compiler's, such as "X3004".
    [[nodiscard]] bool is_error(std::string_view number) const {
        return text.starts_with("error " + std::string(number));
    }

    friend bool operator==(const Message&, const Message&) = default;
};

/// Splits the compiler's output, and gives each message its real file and source line.
std::vector<Message> parse_messages(std::string_view output, const Sources& sources);

std::string to_text(const Message& message);

}  // namespace sky::shader
