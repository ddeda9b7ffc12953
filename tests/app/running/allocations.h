#pragma once

#include <cstdint>

namespace test {

/// The calls of operator new on this thread since the last call of this.
std::uint64_t take_allocation_count();

}  // namespace test
