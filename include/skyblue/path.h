#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace sky {

/// A file's path: UTF-8 text, or a `std::filesystem::path`.
class Path {
public:
    Path() = default;
    /// From UTF-8, whatever the code page of the system.
    Path(const char* utf8) : utf8_(utf8) {}
    Path(std::string_view utf8) : utf8_(utf8) {}
    Path(std::string utf8) : utf8_(std::move(utf8)) {}

    // A template, because <filesystem> would double the compile time of a small program.
    template <class FilesystemPath>
        requires requires(const FilesystemPath& path) { path.u8string(); }
    Path(const FilesystemPath& path) {
        const auto text = path.u8string();
        utf8_.assign(text.begin(), text.end());
    }

    /// The path as it was given.
    [[nodiscard]] const std::string& utf8() const noexcept { return utf8_; }
    [[nodiscard]] bool empty() const noexcept { return utf8_.empty(); }

private:
    std::string utf8_;
};

}  // namespace sky
