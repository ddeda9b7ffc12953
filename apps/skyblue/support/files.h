#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace viewer {

using Bytes = std::span<const std::byte>;

/// Reads a whole file of at most 4 GiB. The path is UTF-8.
std::vector<std::byte> read_file(const std::string& path);

/// Whether both paths lead to one existing file.
bool same_file(const std::string& first, const std::string& second);

/// The first of PREFIX1SUFFIX, PREFIX2SUFFIX and so on that names no file yet.
std::string unused_name(const std::string& prefix, const std::string& suffix);

/// The path up to and including its last separator.
std::string folder_of(const std::string& path);

/// The rest of the path.
std::string name_of(const std::string& path);

/// The path's extension in lower case, with its dot.
std::string extension_of(const std::string& path);

}  // namespace viewer
