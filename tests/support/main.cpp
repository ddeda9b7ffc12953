#define DOCTEST_CONFIG_IMPLEMENT
#include <random>
#include <span>

#include "base/files.h"
#include "base/filesystem.h"
#include "base/text.h"
#include "support/support.h"

namespace test {
namespace {

std::span<char*>& arguments() {
    static std::span<char*> list;
    return list;
}

}  // namespace

std::string_view option(std::string_view name) {
    for (std::size_t i = 1; i + 1 < arguments().size(); ++i) {
        if (arguments()[i] == sky::concat("--", name)) return arguments()[i + 1];
    }
    return {};
}

std::string error_of(sky::ErrorCode code, const std::function<void()>& action) {
    try {
        action();
    } catch (const sky::Error& error) {
        std::string message = error.what();
        INFO(message);
        CHECK(std::string(to_string(error.code())) == std::string(to_string(code)));
        return message;
    }
    FAIL_CHECK("expected the error ", std::string(to_string(code)));
    return {};
}

void check_contains(const std::string& text, std::string_view part) {
    CHECK_MESSAGE(text.find(part) != std::string::npos, "'", text, "' lacks '", std::string(part),
                  "'");
}

TempFolder::TempFolder()
    : folder_(sky::concat(sky::Path(std::filesystem::temp_directory_path()).utf8(),
                          "/skyblue 测试 ", std::random_device()())) {
    std::filesystem::create_directories(sky::to_filesystem(folder_));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(sky::to_filesystem(folder_), ignored);
}

std::string TempFolder::path(std::string_view name) const {
    return sky::concat(folder_, "/", name);
}

std::string TempFolder::write(std::string_view name, std::string_view content) const {
    sky::write_file(path(name), std::as_bytes(std::span(content)));
    return path(name);
}

LogCapture::LogCapture()
    : previous_(sky::set_log_sink([this](sky::Severity, std::string_view message) {
          text_ += sky::concat(message, "\n");
      })) {}

LogCapture::~LogCapture() { sky::set_log_sink(previous_); }

}  // namespace test

int main(int argc, char** argv) {
    test::arguments() = {argv, static_cast<std::size_t>(argc)};
    return doctest::Context(argc, argv).run();
}
