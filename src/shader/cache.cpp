#include "shader/cache.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <utility>

#include "base/files.h"
#include "base/filesystem.h"
#include "base/text.h"
#include "platform/unicode.h"
#include "shader/archive.h"
#include "shader/compile.h"

namespace sky::shader {

void fields(auto& archive, Archived<Dependency> auto& value) { archive(value.path, value.hash); }

namespace {

constexpr std::string_view entry_suffix = ".skyshader";

std::string environment(const wchar_t* name) {
    const wchar_t* value = _wgetenv(name);
    return value == nullptr ? std::string() : platform::to_utf8(value);
}

// An entry's time is that of its last use, to the nearest day so that most loads write nothing.
void mark_used(const Path& entry, std::filesystem::file_time_type last_use) {
    const auto now = std::filesystem::file_time_type::clock::now();
    if (now - last_use < std::chrono::hours(24)) return;
    std::error_code ignored;
    std::filesystem::last_write_time(to_filesystem(entry), now, ignored);
}

// The folder may be one that the user keeps other things in. What an interrupted write left has
// more after the suffix.
bool is_entry(const std::filesystem::path& path) {
    const std::string name = Path(path.filename()).utf8();
    const std::size_t end = name.find_first_not_of("0123456789");
    return end != 0 && end != std::string::npos && name.substr(end).starts_with(entry_suffix);
}

}  // namespace

Cache::Cache(Path folder, std::uint64_t limit) : folder_(std::move(folder)), limit_(limit) {}

Cache Cache::from_environment() {
    const std::string chosen = environment(L"SKYBLUE_SHADER_CACHE");
    if (to_lower(chosen) == "off" || chosen == "0") return Cache({});
    if (!chosen.empty()) return Cache(chosen);
    const std::string local = environment(L"LOCALAPPDATA");
    return Cache(local.empty() ? "" : local + "\\Skyblue\\shaders");
}

Path Cache::entry_path(std::uint64_t key) const {
    return concat(folder_.utf8(), "/", key, entry_suffix);
}

std::optional<Program> Cache::load(std::uint64_t key) const {
    const Path entry = entry_path(key);
    std::error_code error;
    const auto last_use = std::filesystem::last_write_time(to_filesystem(entry), error);
    if (folder_.empty() || error) return {};
    try {
        const std::vector<std::byte> bytes = read_file(entry, default_limit);
        std::uint64_t stored_key = 0;
        std::vector<Dependency> dependencies;
        std::vector<unsigned char> program;
        Unpacker({reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()})(
            stored_key, dependencies, program);
        const auto unchanged = [](const Dependency& then) {
            return look_at(then.path).hash == then.hash;
        };
        if (stored_key != key || !std::ranges::all_of(dependencies, unchanged)) return {};
        mark_used(entry, last_use);
        return deserialize(program);
    } catch (const Error&) {
        return {};
    }
}

void Cache::store(std::uint64_t key, const Program& program,
                  const std::vector<Dependency>& dependencies) const {
    if (folder_.empty()) return;
    Writer writer;
    writer(key, dependencies, serialize(program));
    const std::vector<unsigned char> bytes = std::move(writer).finish();
    try {
        write_file(entry_path(key), std::as_bytes(std::span(bytes)));
    } catch (const Error&) {
        return;
    }
    // Listing the folder is dear: do it at a process's first entry, then once a 16th of the limit.
    static std::atomic<std::uint64_t> written = 0;
    const std::uint64_t before = written.fetch_add(bytes.size());
    const std::uint64_t step = (limit_ / 16) + 1;
    if (before == 0 || before / step != (before + bytes.size()) / step) trim();
}

void Cache::trim() const {
    struct Entry {
        std::filesystem::path path;
        std::filesystem::file_time_type used;
        std::uintmax_t size;
    };
    std::vector<Entry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator file(to_filesystem(folder_), error), end;
         !error && file != end; file.increment(error)) {
        if (!is_entry(file->path())) continue;
        std::error_code gone;
        Entry entry{file->path(), file->last_write_time(gone), file->file_size(gone)};
        if (!gone) entries.push_back(std::move(entry));
    }
    std::ranges::sort(entries, std::ranges::greater(), &Entry::used);
    std::uint64_t kept = 0;
    for (const Entry& entry : entries) {
        kept += entry.size;
        if (kept > limit_) std::filesystem::remove(entry.path, error);
    }
}

}  // namespace sky::shader
