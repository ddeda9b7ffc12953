#pragma once

#include <skyblue/path.h>

#include <filesystem>

namespace sky {

inline std::filesystem::path to_filesystem(const Path& path) {
    return std::u8string(path.utf8().begin(), path.utf8().end());
}

}  // namespace sky
