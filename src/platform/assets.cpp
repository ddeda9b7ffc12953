#include "platform/assets.h"

#include <windows.h>

#include "base/filesystem.h"
#include "base/text.h"

namespace sky::platform {

Path program_folder() {
    constexpr DWORD longest_path = 32768;
    std::wstring program(longest_path, L'\0');
    program.resize(GetModuleFileNameW(nullptr, program.data(), longest_path));
    return std::filesystem::path(program).parent_path();
}

Path find_asset(const Path& file) {
    const std::filesystem::path path = to_filesystem(file);
    std::error_code error;
    if (std::filesystem::exists(path, error)) return std::filesystem::absolute(path);
    if (path.has_root_path())
        fail(ErrorCode::file_not_found, file.utf8(), ": there is no such file.");

    const std::filesystem::path folder = to_filesystem(program_folder());
    if (std::filesystem::exists(folder / path, error)) return folder / path;
    fail(ErrorCode::file_not_found, file.utf8(), ": there is no such file in the current folder (",
         Path(std::filesystem::current_path(error)).utf8(), ") or beside the program (",
         Path(folder).utf8(), ").");
}

}  // namespace sky::platform
