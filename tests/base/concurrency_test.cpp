#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/spin_lock.h"
#include "base/text.h"
#include "base/weak_cache.h"
#include "support/support.h"

TEST_CASE("parallel_for calls each index once") {
    for (const std::size_t count : {0U, 1U, 1000U}) {
        std::vector<int> calls(count);
        sky::parallel_for(count, [&](std::size_t index) { ++calls[index]; });
        CHECK(std::ranges::count(calls, 1) == std::ssize(calls));
    }
}

TEST_CASE("parallel_for throws the failure of the lowest index, and skips the rest") {
    std::atomic<int> calls = 0;
    const std::string message = test::error_of(sky::ErrorCode::bad_file, [&] {
        sky::parallel_for(100'000, [&](std::size_t index) {
            ++calls;
            if (index >= 7) sky::fail(sky::ErrorCode::bad_file, "index ", index);
        });
    });
    CHECK(message == "index 7");
    CHECK(calls < 10'000);
}

TEST_CASE("SpinLock lets one thread in at a time") {
    sky::SpinLock guard;
    int sum = 0;
    sky::parallel_for(100'000, [&](std::size_t) {
        const std::scoped_lock lock(guard);
        ++sum;
    });
    CHECK(sum == 100'000);
}

TEST_CASE("WeakCache shares an object while it lives, and makes it again after") {
    sky::WeakCache<int, int> cache;
    int made = 0;
    const auto make = [&] { return std::make_shared<int>(++made); };
    std::shared_ptr<int> held = cache.find_or_make(0, make);
    // Enough dead entries for several sweeps.
    for (int key = 1; key <= 300; ++key) cache.find_or_make(key, make);
    CHECK(*cache.find_or_make(0, make) == 1);
    held.reset();
    CHECK(*cache.find_or_make(0, make) == 302);
}

TEST_CASE("WeakCache gives threads that race for a key one object") {
    sky::WeakCache<std::size_t, std::size_t> cache;
    std::vector<std::shared_ptr<std::size_t>> found(4000);
    int made = 0;
    sky::parallel_for(found.size(), [&](std::size_t index) {
        found[index] = cache.find_or_make(index / 4, [&] {
            ++made;
            return std::make_shared<std::size_t>(index / 4);
        });
    });
    CHECK(made == 1000);
    CHECK(*found.back() == 999);
}
