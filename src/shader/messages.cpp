#include "shader/messages.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "platform/unicode.h"
#include "shader/includes.h"

namespace sky::shader {
namespace {

constexpr std::size_t longest_excerpt = 240;

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

// Takes a number and the one character after it. Gives 0 if there is none.
std::size_t take_number(std::string_view& text) {
    std::size_t number = 0;
    const char* const first = text.data();
    const char* const end = std::from_chars(first, first + text.size(), number).ptr;
    text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(end - first) + 1));
    return number;
}

std::string excerpt_of(std::string_view text, std::size_t line_number, std::size_t column) {
    std::string_view line;
    for (std::size_t i = 0; i < line_number; ++i) {
        if (text.empty()) return {};
        line = take_line(text);
    }
    if (line.empty() || line.size() > longest_excerpt) return {};
    std::string excerpt = concat("    ", platform::from_local_text(line));
    if (column == 0 || column > line.size()) return excerpt;
    excerpt += "\n    ";
    for (const char letter : line.substr(0, column - 1)) excerpt += letter == '\t' ? '\t' : ' ';
    return excerpt + '^';
}

// A line is "FOLDER\TAG3(12,5-9): error X3004: ...", or has no place at all.
Message parse_line(std::string_view line, const Sources& sources) {
    const std::size_t place_end = line.find("): ");
    const std::size_t tag = line.substr(0, place_end).find(source_tag);
    Message whole{sources.main().label, platform::from_local_text(line), {}};
    if (place_end == std::string_view::npos) return whole;

    const std::string text = platform::from_local_text(line.substr(place_end + 3));
    if (tag == std::string_view::npos) {
        // The source has a #line of its own.
        if (!text.starts_with("error") && !text.starts_with("warning")) return whole;
        return {platform::from_local_text(line.substr(0, place_end + 1)), text, {}};
    }
    std::string_view numbers = line.substr(tag + source_tag.size());
    const Source* source = sources.at(take_number(numbers));
    if (source == nullptr) return whole;
    const std::size_t line_number = take_number(numbers);
    const std::size_t column = take_number(numbers);
    return {concat(source->label, "(", line_number, column > 0 ? concat(",", column) : "", ")"),
            text, excerpt_of(source->text, line_number, column)};
}

}  // namespace

std::vector<Message> parse_messages(std::string_view output, const Sources& sources) {
    std::vector<Message> messages;
    while (!output.empty()) {
        const std::string_view line = take_line(output);
        if (!line.empty()) messages.push_back(parse_line(line, sources));
    }
    return messages;
}

std::string to_text(const Message& message) {
    return concat(message.place, ": ", message.text, message.excerpt.empty() ? "" : "\n",
                  message.excerpt);
}

}  // namespace sky::shader
