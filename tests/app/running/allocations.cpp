#include "app/running/allocations.h"

#include <cstdlib>
#include <new>
#include <utility>

namespace {
thread_local std::uint64_t allocations = 0;
}

std::uint64_t test::take_allocation_count() { return std::exchange(allocations, 0); }

void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
