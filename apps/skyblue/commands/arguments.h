#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace viewer {

/// A command line that makes no sense.
class UsageError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// The words of a command line that nothing has taken yet. An option's value is the next word, or
/// follows `=`. Words after `--` are never options.
class Arguments {
public:
    explicit Arguments(std::vector<std::string> words);

    bool take_flag(std::string_view name);
    std::optional<std::string> take_text(std::string_view name);
    std::optional<std::uint32_t> take_index(std::string_view name);
    std::optional<float> take_number(std::string_view name, int least, int most);

    /// The first word, unless it is an option.
    std::optional<std::string> take_command();
    /// Call it last: it refuses all that is left, but for one file if `wants_file`.
    std::optional<std::string> finish(bool wants_file);

private:
    std::vector<std::string> words_;
    std::vector<std::string> literal_words_;
};

}  // namespace viewer
