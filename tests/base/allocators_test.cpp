#include <algorithm>
#include <random>

#include "base/range_allocator.h"
#include "base/scratch.h"
#include "support/support.h"

TEST_CASE("RangeAllocator takes the tightest gap, and merges neighbours") {
    sky::RangeAllocator ranges(100);
    for (std::uint64_t i = 0; i < 10; ++i) CHECK(ranges.allocate(10) == i * 10);
    CHECK_FALSE(ranges.allocate(1).has_value());
    for (const std::uint64_t offset : {10U, 30U, 20U, 60U}) ranges.release(offset, 10);
    CHECK(ranges.used() == 60);
    CHECK_FALSE(ranges.allocate(31).has_value());
    CHECK(ranges.allocate(8) == 60U);
    CHECK(ranges.allocate(30) == 10U);
}

TEST_CASE("RangeAllocator never overlaps, aligns to any number, and gets all back") {
    constexpr std::uint64_t capacity = 4000;
    sky::RangeAllocator ranges(capacity);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> live;
    std::vector<int> owners(capacity);
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    int refusals = 0;
    for (int step = 0; step < 5000; ++step) {
        const std::uint64_t size = 1 + random() % 90;
        const std::uint64_t alignment = 1 + random() % 48;
        if (const auto offset = ranges.allocate(size, alignment)) {
            REQUIRE(*offset % alignment == 0);
            REQUIRE(*offset + size <= capacity);
            const auto units = std::span(owners).subspan(*offset, size);
            REQUIRE(std::ranges::max(units) == 0);
            std::ranges::fill(units, 1);
            live.emplace_back(*offset, size);
            continue;
        }
        ++refusals;
        std::swap(live[random() % live.size()], live.back());
        ranges.release(live.back().first, live.back().second);
        std::fill_n(&owners[live.back().first], live.back().second, 0);
        live.pop_back();
    }
    CHECK(refusals > 1000);
    for (const auto& [offset, size] : live) ranges.release(offset, size);
    CHECK(ranges.used() == 0);
    CHECK(ranges.allocate(capacity) == 0U);
}

TEST_CASE("Scratch memory is aligned, stays where it is, and is used again") {
    sky::Scratch scratch;
    const std::string_view text = scratch.copy("first");
    std::vector<std::span<int>> arrays;
    for (const std::size_t count : {3U, 10'000U, 100'000U, 1U, 20'000U}) {
        const std::span<int> array = arrays.emplace_back(scratch.make_array<int>(count));
        CHECK(reinterpret_cast<std::uintptr_t>(array.data()) % 16 == 0);
        std::ranges::fill(array, static_cast<int>(count));
    }
    for (const std::span<int> array : arrays)
        CHECK(std::ranges::count(array, std::ssize(array)) == std::ssize(array));
    CHECK(std::string(text.data(), text.size() + 1) == std::string("first") + '\0');

    scratch.reset();
    CHECK((scratch.copy("other").data() == text.data()));
    const std::span<int> again = scratch.make_array<int>(3);
    CHECK(again.data() == arrays[0].data());
    CHECK(again[2] == 0);
}
