#pragma once

#include <skyblue/path.h>

namespace sky::platform {

/// The folder that the running program is in.
Path program_folder();

/// The absolute path of a file: a relative one is sought in the current folder, then beside the
/// program. Throws `file_not_found`, naming both places.
Path find_asset(const Path& file);

}  // namespace sky::platform
