#pragma once

#include <cstdint>
#include <string>

namespace test {

/// What this process holds, by other books than the library's.
struct ProcessUsage {
    std::int64_t heap_bytes = 0;     ///< Live, from operator new.
    std::int64_t private_bytes = 0;  ///< As the system counts them, the driver's included.
    std::int64_t handles = 0;
};

ProcessUsage process_usage();

/// Runs this program again in `folder`, with one more environment variable. Returns its exit code.
int run_self(const std::string& arguments, const std::string& folder, const std::string& variable,
             const std::string& value);

/// Whether Wine was told to load the referee as d3d12.dll.
bool is_refereed();

}  // namespace test
