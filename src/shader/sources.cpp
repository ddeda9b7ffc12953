#include "shader/sources.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/files.h"
#include "base/filesystem.h"
#include "base/text.h"
#include "platform/unicode.h"
#include "shader/hash.h"

namespace sky::shader {
namespace {

std::string without_mark(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    if (!big_endian && !bytes.starts_with("\xFF\xFE")) return std::string(bytes);

    std::wstring wide((bytes.size() / 2) - 1, L'\0');
    std::memcpy(wide.data(), bytes.data() + 2, wide.size() * 2);
    if (big_endian) {
        for (wchar_t& unit : wide) unit = static_cast<wchar_t>((unit << 8) | (unit >> 8));
    }
    return platform::to_utf8(wide);
}

// In GBK, Big5 and Shift-JIS a character's second byte may be a backslash. At the end of a comment
// the compiler would take it to continue the comment, and silently drop the next line.
void drop_trail_backslash(std::string& text) {
    if (text.size() > 1 && text.back() == '\\' &&
        static_cast<unsigned char>(text[text.size() - 2]) >= 0x80) {
        text.back() = ' ';
    }
}

std::string with_plain_lines(std::string_view raw) {
    std::string text;
    text.reserve(raw.size() + 1);
    char previous = 0;
    for (const char letter : raw) {
        if (letter != '\r' && letter != '\n') {
            text += letter;
        } else if (letter == '\r' || previous != '\r') {
            drop_trail_backslash(text);
            text += '\n';
        }
        previous = letter;
    }
    drop_trail_backslash(text);
    return text + '\n';
}

// Blanks the directive, about which the compiler would warn.
bool take_pragma_once(std::string& text) {
    constexpr std::string_view directive = "#pragma once";
    for (auto at = text.find(directive); at != std::string::npos;
         at = text.find(directive, at + 1)) {
        const std::size_t before =
            at == 0 ? std::string::npos : text.find_last_not_of(" \t", at - 1);
        if (before != std::string::npos && text[before] != '\n') continue;
        text.replace(at, directive.size(), directive.size(), ' ');
        return true;
    }
    return false;
}

std::optional<std::vector<std::byte>> read_if_present(const Path& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(to_filesystem(path), error)) return std::nullopt;
    return read_file(path, max_source_size);
}

}  // namespace

Path normal_path(const Path& path) {
    std::error_code error;
    const std::filesystem::path full = std::filesystem::absolute(to_filesystem(path), error);
    return error ? path : Path(full.lexically_normal());
}

Dependency look_at(const Path& path) {
    const auto bytes = read_if_present(path);
    return {path, bytes ? std::optional(hash_bytes(*bytes)) : std::nullopt};
}

Sources::Sources(const Path& path, std::string label, std::span<const std::byte> bytes)
    : main_(&add(path, std::move(label), bytes)) {}

const Source& Sources::add(const Path& path, std::string label, std::span<const std::byte> bytes) {
    std::string text =
        with_plain_lines(without_mark({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    // Tools that embed a file leave a terminator at its end.
    text.erase(text.find_last_not_of(std::string_view("\0\x1A\n", 3)) + 1);
    text += '\n';
    if (text.find('\0') != std::string::npos) {
        fail(ErrorCode::bad_file, label,
             text.starts_with("DXBC")
                 ? ": this is compiled bytecode, not HLSL. Give it to create_pipeline as Bytecode."
                 : ": this is not HLSL text: it has zero bytes. Save it as UTF-8.");
    }
    const bool once = take_pragma_once(text);
    sources_.push_back({path, std::move(label), std::move(text), once, sources_.size()});
    return sources_.back();
}

const Source* Sources::open(const Path& path) {
    const std::scoped_lock lock(mutex_);
    const std::string folded = to_lower(path.utf8());
    for (const Source& source : sources_) {
        if (to_lower(source.path.utf8()) == folded) return &source;
    }
    const auto same = [&](const Dependency& known) { return known.path.utf8() == path.utf8(); };
    if (std::ranges::any_of(dependencies_, same)) return nullptr;

    dependencies_.push_back({path, std::nullopt});
    const auto bytes = read_if_present(path);
    if (!bytes) return nullptr;
    dependencies_.back().hash = hash_bytes(*bytes);
    return &add(path, path.utf8(), *bytes);
}

const Source* Sources::at(std::size_t index) const {
    const std::scoped_lock lock(mutex_);
    return index < sources_.size() ? &sources_[index] : nullptr;
}

std::vector<Dependency> Sources::dependencies() const {
    const std::scoped_lock lock(mutex_);
    return dependencies_;
}

}  // namespace sky::shader
