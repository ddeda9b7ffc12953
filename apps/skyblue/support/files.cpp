#include "support/files.h"

#include <skyblue/error.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "support/text.h"

namespace viewer {
namespace {

std::filesystem::path to_native(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

}  // namespace

std::vector<std::byte> read_file(const std::string& path) {
    constexpr std::uintmax_t max_bytes = std::uintmax_t{1} << 32;
    const std::filesystem::path native = to_native(path);
    std::error_code error;
    if (!std::filesystem::is_regular_file(native, error)) {
        throw sky::Error(sky::ErrorCode::file_not_found, path + ": there is no such file.");
    }
    std::ifstream stream(native, std::ios::binary);
    const std::uintmax_t size = std::filesystem::file_size(native, error);
    if (stream && !error) {
        if (size > max_bytes) {
            throw sky::Error(sky::ErrorCode::limit_exceeded, path + ": is larger than 4 GiB.");
        }
        std::vector<std::byte> bytes(size);
        if (stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) return bytes;
    }
    throw sky::Error(sky::ErrorCode::file_access, path + ": cannot be read.");
}

bool same_file(const std::string& first, const std::string& second) {
    std::error_code ignored;
    return std::filesystem::equivalent(to_native(first), to_native(second), ignored);
}

std::string unused_name(const std::string& prefix, const std::string& suffix) {
    std::error_code ignored;
    for (int number = 1;; ++number) {
        std::string name = join(prefix, number, suffix);
        if (!std::filesystem::exists(to_native(name), ignored)) return name;
    }
}

std::string folder_of(const std::string& path) {
    return path.substr(0, path.find_last_of("/\\") + 1);
}

std::string name_of(const std::string& path) { return path.substr(folder_of(path).size()); }

std::string extension_of(const std::string& path) {
    std::string name = name_of(path);
    name.erase(0, name.rfind('.'));
    std::ranges::transform(name, name.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    });
    return name;
}

}  // namespace viewer
