#include "shader/cache.h"

#include <algorithm>
#include <chrono>

#include "base/files.h"
#include "base/filesystem.h"
#include "base/parallel.h"
#include "hlsl.h"

using namespace sky;
using namespace sky::shader;
using namespace test;

namespace {

std::vector<Path> files_in(const std::string& folder) {
    const std::filesystem::directory_iterator files(to_filesystem(folder));
    std::vector<Path> paths;
    for (const auto& file : files) paths.emplace_back(file.path());
    return paths;
}

// The shader has a warning, so the log tells whether the compiler ran.
struct CachedShader {
    CachedShader() { folder.write("library/value.hlsli", "#define VALUE 1"); }

    bool compiles() {
        const LogCapture capture;
        program = compile_file(file, options);
        return !capture.text().empty();
    }

    TempFolder folder;
    CacheSetting setting{folder.path("cache")};
    std::string file = folder.write("main.hlsl", R"(#include "value.hlsli"
        float4 scale;
        float4 vs(float2 uv : TEXCOORD) : SV_Position { float x = scale; return x * VALUE + uv.x; }
        float4 other() : SV_Position { float x = scale; return x; })");
    Options options{.include_folders = {folder.path("library")}};
    Program program;
};

}  // namespace

TEST_CASE_FIXTURE(CachedShader, "a second load comes whole from the cache") {
    CHECK(compiles());
    const std::vector<unsigned char> cold = serialize(program);
    CHECK_FALSE(compiles());
    CHECK(serialize(program) == cold);

    options.name = "renamed";
    CHECK_FALSE(compiles());
    CHECK(program.name == "renamed");
}

TEST_CASE_FIXTURE(CachedShader, "any change of input compiles again") {
    compiles();
    const std::uint64_t before = program.hash;
    SUBCASE("the source") {
        folder.write("main.hlsl",
                     "float4 vs() : SV_Position { float x = float2(1, 2); return x; }");
    }
    SUBCASE("an include, at equal size and time") {
        const auto path = to_filesystem(folder.path("library/value.hlsli"));
        const auto time = std::filesystem::last_write_time(path);
        folder.write("library/value.hlsli", "#define VALUE 2");
        std::filesystem::last_write_time(path, time);
    }
    SUBCASE("a new file that hides an include") { folder.write("value.hlsli", "#define VALUE 3"); }
    SUBCASE("a define") { options.defines = {{"TEXCOORD", "COLOR"}}; }
    SUBCASE("an entry") { options.entries.vertex = "other"; }
    CHECK(compiles());
    CHECK(program.hash != before);
    CHECK_FALSE(compiles());
}

TEST_CASE_FIXTURE(CachedShader, "a damaged entry is made again") {
    compiles();
    const std::uint64_t expected = program.hash;
    const Path entry = files_in(folder.path("cache")).at(0);
    std::vector<std::byte> bytes = read_file(entry, 1 << 20);
    SUBCASE("empty") { bytes.clear(); }
    SUBCASE("cut short") { bytes.resize(bytes.size() / 2); }
    SUBCASE("one bit wrong") { bytes[bytes.size() / 2] ^= std::byte{1}; }
    write_file(entry, bytes);
    CHECK(compiles());
    CHECK(program.hash == expected);
    CHECK_FALSE(compiles());
}

TEST_CASE_FIXTURE(CachedShader, "with the cache off or unwritable, every load compiles") {
    for (const std::string& value : {std::string("off"), file + "/cache"}) {
        const CacheSetting other(value);
        CHECK(compiles());
        CHECK(compiles());
    }
}

TEST_CASE("writers and readers of one entry see it whole or not at all") {
    const TempFolder folder;
    const Cache cache(folder.path("cache"));
    const Program program = compile(plain_vs);
    std::vector<std::uint64_t> hashes(40, program.hash);
    parallel_for(hashes.size(), [&](std::size_t i) {
        cache.store(1, program, {});
        if (const auto loaded = cache.load(1)) hashes[i] = loaded->hash;
    });
    CHECK(std::ranges::count(hashes, program.hash) == 40);
    CHECK(cache.load(1).has_value());
    CHECK(files_in(folder.path("cache")).size() == 1);
}

TEST_CASE("a full cache drops what was unused for longest, and nothing but its own files") {
    const TempFolder folder;
    folder.write("notes.txt", std::string(50000, 'x'));
    const Cache cache(folder.path("."), 25000);
    const Program program{.name = std::string(10000, 'x')};
    cache.store(1, program, {});
    cache.store(2, program, {});
    for (const Path& path : files_in(folder.path("."))) {
        std::filesystem::last_write_time(
            to_filesystem(path),
            std::filesystem::file_time_type::clock::now() - std::chrono::hours(48));
    }
    CHECK(cache.load(1).has_value());
    cache.store(3, program, {});
    CHECK(cache.load(1).has_value());
    CHECK_FALSE(cache.load(2).has_value());
    CHECK(cache.load(3).has_value());
    CHECK(std::filesystem::exists(to_filesystem(folder.path("notes.txt"))));
}
