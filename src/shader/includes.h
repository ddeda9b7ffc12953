#pragma once

#include <skyblue/path.h>

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shader/sources.h"

namespace sky::shader {

/// The compiler knows each source as this word and Source::index, because it cannot spell every
/// path.
inline constexpr std::string_view source_tag = "skyblue-source-";

/// Finds the #includes of one run of the compiler.
class Includes {
public:
    /// `folders` are searched after those of the including files.
    Includes(Sources& sources, std::span<const Path> folders);

    /// The text to start the compiler on.
    [[nodiscard]] std::string_view main_text() const { return inclusions_.front().text; }

    /// The text for `#include "name"` in the text that starts at `parent`. It lasts as long as this
    /// object. Throws if there is no such file, or if includes never end.
    std::string_view open(std::string_view name, const void* parent);

private:
    struct Inclusion {
        const Source* source;
        const Inclusion* parent;
        std::string text;
    };

    const Source& find(std::string_view name, const Inclusion& parent);
    static void check_depth(const Source& source, const Inclusion& parent);
    std::string_view push(const Source& source, const Inclusion* parent);

    Sources& sources_;
    std::span<const Path> folders_;
    std::deque<Inclusion> inclusions_;
};

}  // namespace sky::shader
