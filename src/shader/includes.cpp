#include "shader/includes.h"

#include <algorithm>

#include "base/files.h"
#include "base/filesystem.h"
#include "base/text.h"

namespace sky::shader {
namespace {

// Just under the compiler's own limit, whose message names no file.
constexpr std::size_t max_include_depth = 30;

}  // namespace

Includes::Includes(Sources& sources, std::span<const Path> folders)
    : sources_(sources), folders_(folders) {
    push(sources.main(), nullptr);
}

std::string_view Includes::open(std::string_view name, const void* parent) {
    const auto found = std::ranges::find(inclusions_, parent, [](const Inclusion& inclusion) {
        return static_cast<const void*>(inclusion.text.data());
    });
    const Inclusion& includer = found == inclusions_.end() ? inclusions_.front() : *found;
    const Source& source = find(name, includer);
    if (source.once &&
        std::ranges::find(inclusions_, &source, &Inclusion::source) != inclusions_.end()) {
        return "\n";
    }
    check_depth(source, includer);
    return push(source, &includer);
}

const Source& Includes::find(std::string_view name, const Inclusion& parent) {
    std::vector<std::filesystem::path> folders;
    for (const Inclusion* link = &parent; link != nullptr; link = link->parent) {
        const Path& path = link->source->path;
        if (!path.empty()) folders.push_back(to_filesystem(path).parent_path());
    }
    // The including file's own folder comes first, and those of the files above it last.
    const auto middle = folders.begin() + (folders.empty() ? 0 : 1);
    std::vector<std::filesystem::path> given(folders_.size());
    std::ranges::transform(folders_, given.begin(), to_filesystem);
    folders.insert(middle, given.begin(), given.end());

    std::string searched;
    for (auto folder = folders.begin(); folder != folders.end(); ++folder) {
        if (std::find(folders.begin(), folder, *folder) != folder) continue;
        if (const Source* source = sources_.open(normal_path(*folder / to_filesystem(name)))) {
            return *source;
        }
        searched += concat(searched.empty() ? "" : ", ", Path(*folder).utf8());
    }
    fail(ErrorCode::shader_compile, "there is no file '", name, "' in ", searched,
         ". Correct the name, or add its folder to include_folders.");
}

// A file may include itself once or twice behind a guard, so only the depth shows a cycle.
void Includes::check_depth(const Source& source, const Inclusion& parent) {
    std::size_t depth = 0;
    std::string cycle = file_name(source.label);
    bool closed = false;
    for (const Inclusion* link = &parent; link != nullptr; link = link->parent) {
        ++depth;
        if (!closed) cycle = concat(file_name(link->source->label), " -> ", cycle);
        closed = closed || link->source == &source;
    }
    if (depth < max_include_depth) return;
    if (!closed) {
        fail(ErrorCode::limit_exceeded, "includes nest more than ", max_include_depth, " deep.");
    }
    fail(ErrorCode::shader_compile, "the includes form a cycle: ", cycle,
         ". Start these files with #pragma once.");
}

std::string_view Includes::push(const Source& source, const Inclusion* parent) {
    inclusions_.push_back(
        {&source, parent, concat("#line 1 \"", source_tag, source.index, "\"\n", source.text)});
    return inclusions_.back().text;
}

}  // namespace sky::shader
