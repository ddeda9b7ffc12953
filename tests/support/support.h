#pragma once

#include <doctest/doctest.h>
#include <skyblue/error.h>
#include <skyblue/log.h>

#include <functional>
#include <string>
#include <string_view>

namespace test {

/// The value of `--NAME VALUE` on the test program's command line, or empty.
std::string_view option(std::string_view name);

/// Checks that `action` throws an Error with this code, and returns its message.
std::string error_of(sky::ErrorCode code, const std::function<void()>& action);

/// Checks that `text` holds `part`.
void check_contains(const std::string& text, std::string_view part);

/// A new folder that is removed with this object. Its name has a space and Chinese in it.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    /// The UTF-8 path of a file in it.
    [[nodiscard]] std::string path(std::string_view name) const;
    /// Writes a file in it, and returns its path.
    std::string write(std::string_view name, std::string_view content) const;

private:
    std::string folder_;
};

/// Collects the log while it lives.
class LogCapture {
public:
    LogCapture();
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;
    ~LogCapture();

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    sky::LogSink previous_;
};

}  // namespace test
