#include "harness/scratch_folder.h"

#include <cstdlib>
#include <random>

#include "base/filesystem.h"
#include "base/text.h"

namespace bench {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
    fs::path folder;
    do {
        folder = fs::temp_directory_path() / sky::concat("skyblue-bench-", std::random_device()());
    } while (!fs::create_directory(folder));
    folder_ = folder;
    _wputenv_s(L"SKYBLUE_SHADER_CACHE", sky::to_filesystem(file("shaders")).c_str());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(sky::to_filesystem(folder_), ignored);
}

sky::Path ScratchFolder::file(std::string_view name) const {
    return sky::concat(folder_.utf8(), "\\", name);
}

void ScratchFolder::empty_shader_cache() const {
    fs::remove_all(sky::to_filesystem(file("shaders")));
}

}  // namespace bench
