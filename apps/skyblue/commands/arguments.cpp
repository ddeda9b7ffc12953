#include "commands/arguments.h"

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace viewer {
namespace {

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool whole_text = error == std::errc() && end == text.data() + text.size();
    return whole_text ? std::optional(number) : std::nullopt;
}

bool is_option(const std::string& word) { return word.starts_with('-'); }

}  // namespace

Arguments::Arguments(std::vector<std::string> words) : words_(std::move(words)) {
    const auto dashes = std::ranges::find(words_, "--");
    if (dashes != words_.end()) literal_words_.assign(dashes + 1, words_.end());
    words_.erase(dashes, words_.end());
}

bool Arguments::take_flag(std::string_view name) { return std::erase(words_, name) > 0; }

std::optional<std::string> Arguments::take_text(std::string_view name) {
    std::optional<std::string> value;
    for (auto word = words_.begin(); word != words_.end();) {
        if (word->starts_with(join(name, "="))) {
            value = word->substr(name.size() + 1);
            word = words_.erase(word);
        } else if (*word == name) {
            if (word + 1 == words_.end()) throw UsageError(join(name, " needs a value."));
            value = *(word + 1);
            word = words_.erase(word, word + 2);
        } else {
            ++word;
        }
    }
    return value;
}

std::optional<std::uint32_t> Arguments::take_index(std::string_view name) {
    const std::optional<std::string> text = take_text(name);
    if (!text) return {};
    if (const auto index = parse_number<std::uint32_t>(*text)) return index;
    throw UsageError(join(name, " needs a whole number from 0, not '", *text, "'."));
}

std::optional<float> Arguments::take_number(std::string_view name, int least, int most) {
    const std::optional<std::string> text = take_text(name);
    if (!text) return {};
    const auto number = parse_number<double>(*text);
    if (number && *number >= least && *number <= most) return static_cast<float>(*number);
    throw UsageError(
        join(name, " needs a number from ", least, " to ", most, ", not '", *text, "'."));
}

std::optional<std::string> Arguments::take_command() {
    if (words_.empty() || is_option(words_.front())) return {};
    std::string command = std::move(words_.front());
    words_.erase(words_.begin());
    return command;
}

std::optional<std::string> Arguments::finish(bool wants_file) {
    if (const auto option = std::ranges::find_if(words_, is_option); option != words_.end()) {
        throw UsageError(join("This command has no option ", *option, "."));
    }
    words_.insert(words_.end(), literal_words_.begin(), literal_words_.end());
    if (words_.size() > (wants_file ? 1U : 0U)) {
        throw UsageError(join("'", words_.back(), "' is one argument too many."));
    }
    if (words_.empty()) return {};
    if (words_.front().empty()) throw UsageError("The name of the file is empty.");
    return words_.front();
}

}  // namespace viewer
