// The program behind skyblue_add_shaders(): compiles HLSL into a C++ header.

#include <algorithm>
#include <cstdio>
#include <exception>

#include "base/files.h"
#include "base/filesystem.h"
#include "base/text.h"
#include "platform/unicode.h"
#include "shader/compile.h"
#include "shader/entries.h"
#include "shader/hash.h"
#include "shader/sources.h"

namespace sky::shader {
namespace {

constexpr const char* usage =
    "usage: skyblue_shader_compiler FILE.hlsl HEADER NAME [-ESTAGE=ENTRY] [-DNAME[=VALUE]] "
    "[-IFOLDER]...";

void set_entry(Entries& entries, std::string_view stage, std::string_view entry) {
    for (std::size_t i = 0; i < stage_count; ++i) {
        if (stage != stage_name(static_cast<Stage>(i)) || entry.empty()) continue;
        entries.*entry_members[i] = entry;
        return;
    }
    fail(ErrorCode::invalid_argument, "ENTRIES has '", stage,
         "'. Write each as STAGE=FUNCTION, where STAGE is vertex, hull, domain, geometry, pixel or "
         "compute.");
}

Options parse_options(std::span<const std::string> arguments) {
    Options options;
    for (const std::string_view argument : arguments) {
        const std::string_view rest = argument.substr(std::min<std::size_t>(2, argument.size()));
        const std::string_view key = rest.substr(0, rest.find('='));
        const std::string_view value = rest.substr(std::min(rest.size(), key.size() + 1));
        if (argument.starts_with("-E")) {
            set_entry(options.entries, key, value);
        } else if (argument.starts_with("-D")) {
            options.defines.push_back({std::string(key), std::string(key == rest ? "1" : value)});
        } else if (argument.starts_with("-I")) {
            options.include_folders.emplace_back(rest);
        } else {
            fail(ErrorCode::invalid_argument, usage);
        }
    }
    return options;
}

// The constants have internal linkage, so that two targets may use one name.
std::string header_text(std::string_view name, std::span<const unsigned char> bytes) {
    constexpr std::size_t bytes_a_line = 24;
    std::string text = concat(
        "// Made by skyblue_add_shaders(). Do not edit.\n#pragma once\n\n"
        "#include <skyblue/shader.h>\n\nnamespace shaders {\n\nconstexpr unsigned char ",
        name, "_bytes[] = {");
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text += concat(i % bytes_a_line == 0 ? "\n" : "", unsigned{bytes[i]}, ",");
    }
    return text + concat("\n};\n\nconstexpr ::sky::CompiledShader ", name, "{", name,
                         "_bytes};\n\n}  // namespace shaders\n");
}

// Relative to the build folder above the header, so that a build on Linux understands what Wine
// wrote.
std::string make_spelling(const Path& file, const Path& header) {
    const std::filesystem::path folder = to_filesystem(normal_path(header)).parent_path();
    const std::filesystem::path path = to_filesystem(normal_path(file));
    const Path relative = path.lexically_proximate(folder.parent_path());
    std::string text;
    for (const char letter : relative.utf8()) {
        if (letter == ' ' || letter == '#') text += '\\';
        if (letter == '$') text += '$';
        text += letter == '\\' ? '/' : letter;
    }
    return text;
}

void write_text(const Path& file, std::string_view text) {
    write_file(file, std::as_bytes(std::span(text)));
}

// An unchanged header keeps its time, so that what includes it is not built again.
void write_if_changed(const Path& file, std::string_view text) {
    const auto bytes = std::as_bytes(std::span(text));
    if (look_at(file).hash != hash_bytes(bytes)) write_file(file, bytes);
}

void embed(std::span<const std::string> arguments) {
    if (arguments.size() < 3) fail(ErrorCode::invalid_argument, usage);
    const Path header = arguments[1];
    Program program = compile_file(arguments[0], parse_options(arguments.subspan(3)));

    std::string rule = make_spelling(header, header) + ":";
    for (const Path& file : program.files) rule += concat(" ", make_spelling(file, header));
    write_text(header.utf8() + ".d", rule + "\n");

    // The paths of the build machine do not belong in a program.
    program.files.clear();
    if (program.needs_d3d12) program.why_d3d12 = "it needs shader model 5.1";
    write_if_changed(header, header_text(arguments[2], serialize(program)));
}

}  // namespace
}  // namespace sky::shader

int wmain(int argc, wchar_t** argv) {
    try {
        std::vector<std::string> arguments;
        for (int i = 1; i < argc; ++i) arguments.push_back(sky::platform::to_utf8(argv[i]));
        sky::shader::embed(arguments);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
