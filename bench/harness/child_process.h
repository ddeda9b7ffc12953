#pragma once

#include <optional>
#include <string>

namespace bench {

/// Runs this program again, and gives the few bytes that it prints. None if it fails or hangs.
std::optional<std::string> run_self(const std::string& arguments);

}  // namespace bench
