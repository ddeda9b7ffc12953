#include "harness/heap_watch.h"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace bench {
namespace {

struct HeapCounts {
    std::atomic<bool> watched = false;
    std::atomic<std::int64_t> allocations = 0;
    std::atomic<std::int64_t> bytes = 0;
};

HeapCounts& heap_counts() {
    static constinit HeapCounts counts;
    return counts;
}

}  // namespace

HeapWatch::HeapWatch() {
    heap_counts().allocations = 0;
    heap_counts().bytes = 0;
    heap_counts().watched = true;
}

HeapWatch::~HeapWatch() { heap_counts().watched = false; }

std::int64_t HeapWatch::allocations() { return heap_counts().allocations; }

std::int64_t HeapWatch::bytes() { return heap_counts().bytes; }

}  // namespace bench

// The forms for arrays, and those that do not throw, call these.
void* operator new(std::size_t size) {
    void* memory = std::malloc(std::max<std::size_t>(size, 1));
    if (memory == nullptr) throw std::bad_alloc();
    if (bench::HeapCounts& counts = bench::heap_counts(); counts.watched) {
        ++counts.allocations;
        counts.bytes += static_cast<std::int64_t>(_msize(memory));
    }
    return memory;
}

void operator delete(void* memory) noexcept {
    if (bench::HeapCounts& counts = bench::heap_counts(); counts.watched && memory != nullptr)
        counts.bytes -= static_cast<std::int64_t>(_msize(memory));
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
