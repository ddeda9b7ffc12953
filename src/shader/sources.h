#pragma once

#include <skyblue/path.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sky::shader {

/// The most bytes in one HLSL file.
inline constexpr std::size_t max_source_size = std::size_t{64} << 20;

/// One file of HLSL, or a string.
struct Source {
    Path path;          ///< Absolute. Empty for a string.
    std::string label;  ///< What messages call it.
    std::string text;   ///< With no byte-order mark, and with \n between lines.
    bool once = false;  ///< It says `#pragma once`, which the compiler does not know.
    std::size_t index = 0;
};

/// A path that the result of a compile depends on.
struct Dependency {
    Path path;
    std::optional<std::uint64_t> hash;  ///< Of the file. None if it was sought and not there.
};

/// An absolute path with no `.` or `..` in it.
Path normal_path(const Path& path);

/// The state of a path now.
Dependency look_at(const Path& path);

/// The files of one compile. Each is read once, so that all stages see the same text even while
/// an editor saves. Safe on any thread.
class Sources {
public:
    /// `path` is empty if the bytes are a string's.
    Sources(const Path& path, std::string label, std::span<const std::byte> bytes);

    [[nodiscard]] const Source& main() const { return *main_; }
    /// Null if there is no such file.
    const Source* open(const Path& path);
    /// By Source::index. Null if there is none.
    [[nodiscard]] const Source* at(std::size_t index) const;
    /// Every path that was given to `open`.
    [[nodiscard]] std::vector<Dependency> dependencies() const;

private:
    const Source& add(const Path& path, std::string label, std::span<const std::byte> bytes);

    mutable std::mutex mutex_;
    std::deque<Source> sources_;
    std::vector<Dependency> dependencies_;
    const Source* main_;
};

}  // namespace sky::shader
