#include "base/text.h"
#include "hlsl.h"
#include "platform/unicode.h"

using namespace sky;
using namespace sky::shader;
using namespace test;

namespace {

std::string with_line_ends(std::string_view text, std::string_view end) {
    std::string result;
    for (const char& letter : text) result += letter == '\n' ? end : std::string_view(&letter, 1);
    return result;
}

std::string as_utf16(std::string_view text, bool big_endian) {
    std::string bytes;
    for (const wchar_t unit : L"\xFEFF" + platform::to_wide(text)) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

// The ways in which editors save a comment and a line of code.
std::vector<std::string> saved_forms(std::string_view code) {
    const std::string utf8 = concat("// 颜色\n", code, "\n");
    return {utf8,
            "\xEF\xBB\xBF" + utf8,
            with_line_ends(utf8, "\r\n"),
            with_line_ends(utf8, "\r"),
            as_utf16(with_line_ends(utf8, "\r\n"), false),
            as_utf16(utf8, true),
            concat("// \xD1\xD5\xC9\xAB\r\n", code),      // GBK
            concat("// \xD5\x5C\r\n", code),              // GBK, ending in a backslash
            concat("/* \x95\x5C*/ // \x94\x5C\n", code),  // Shift-JIS, the same
            concat("/* caf\xE9*/\n", code, "\x1A")};      // Windows-1252
}

const std::string uses_color = "float4 vs() : SV_Position { return COLOR; }\n";

}  // namespace

TEST_CASE("files and includes compile alike however they were saved") {
    const TempFolder folder;
    const std::uint64_t expected = compile("#define COLOR 0.25\n" + uses_color).hash;
    const auto mains = saved_forms("#include \"color.hlsli\"\n" + uses_color);
    const auto includes = saved_forms("#define COLOR \\\n 0.25");
    for (std::size_t i = 0; i < mains.size(); ++i) {
        CAPTURE(i);
        folder.write("color.hlsli", includes[i]);
        CHECK(compile_file(folder.write("着色器 1.hlsl", mains[i]), {}).hash == expected);
    }
}

TEST_CASE("a file that is no text, or is missing, is refused by name") {
    const TempFolder folder;
    const std::string binary = folder.write("a.cso", std::string_view("DXBC\0\1", 6));
    check_contains(error_of(ErrorCode::bad_file, [&] { compile_file(binary, {}); }),
                   "a.cso: this is compiled bytecode");
    check_contains(error_of(ErrorCode::file_not_found, [] { compile_file("absent.hlsl", {}); }),
                   "absent.hlsl");
}

TEST_CASE("includes are sought beside the including file, then in the given folders") {
    const TempFolder folder;
    folder.write("子/first.hlsli", "#include \"second.hlsli\"\n#include <Third.HLSLI>");
    folder.write("子/second.hlsli", "#define COLOR TINT");
    folder.write("second.hlsli", "#error the wrong one");
    folder.write("library/second.hlsli", "#error the wrong one");
    folder.write("library/third.hlsli", R"(#include "..\tint.hlsli")");
    folder.write("tint.hlsli", "#define TINT 1");
    const Program program =
        compile_file(folder.write("main.hlsl", "#include \"子/first.hlsli\"\n" + uses_color),
                     {.include_folders = {folder.path("library")}});
    CHECK(program.name == "main.hlsl");
    REQUIRE(program.files.size() == 5);
    CHECK(program.files[0].utf8().ends_with("\\main.hlsl"));
    CHECK(program.files[2].utf8().ends_with("\\子\\second.hlsli"));
}

TEST_CASE("an error gives the file, line and column, and shows the line") {
    const TempFolder folder;
    folder.write("光.hlsli", as_utf16("// 光\r\nfloat4 glow() { return albdo; }\r\n", false));
    const std::string file =
        folder.write("main.hlsl", "#include \"光.hlsli\"\n#define COLOR glow()\n" + uses_color +
                                      "float4 ps() : SV_Target { return glow(); }");
    const std::string message =
        error_of(ErrorCode::shader_compile, [&] { compile_file(file, {}); });
    CHECK(message.substr(1, 2) == ":\\");
    check_contains(message,
                   "\\光.hlsli(2,24): error X3004: undeclared identifier 'albdo'\n"
                   "    float4 glow() { return albdo; }\n"
                   "                           ^");
    CHECK(message.find("X3004") == message.rfind("X3004"));
}

TEST_CASE("lines after an include keep their numbers") {
    const TempFolder folder;
    folder.write("a.hlsli", "\n\n\n");
    const std::string file = folder.write("main.hlsl", "#include \"a.hlsli\"\n" + uses_color);
    check_contains(error_of(ErrorCode::shader_compile, [&] { compile_file(file, {}); }),
                   "main.hlsl(2,36): ");
}

TEST_CASE("a warning is logged once") {
    const LogCapture capture;
    compile(plain_vs + "float4 ps() : SV_Target { float2 a = float4(1, 2, 3, 4); return a.x; }",
            {.name = "lossy"});
    check_contains(capture.text(), "lossy(2,34): warning X3206");
    CHECK(capture.text().find("X3206") == capture.text().rfind("X3206"));
}

TEST_CASE("a missing include is named with the folders searched, which are the ones to watch") {
    const TempFolder folder;
    const std::string file = folder.write("main.hlsl", "\n#include \"later.hlsli\"\n");
    std::vector<Path> paths;
    const std::string message = error_of(ErrorCode::shader_compile,
                                         [&] { compile_file(file, {.paths_on_failure = &paths}); });
    check_contains(message, "main.hlsl(2,10): error X1507: there is no file 'later.hlsli' in ");
    REQUIRE(paths.size() == 2);
    CHECK(paths[1].utf8().ends_with("\\later.hlsli"));
}

TEST_CASE("an include cycle is an error unless a guard ends it") {
    const TempFolder folder;
    const std::string file = folder.write("main.hlsl", "#include \"a.hlsli\"\n" + uses_color);
    const std::string body = "#include \"b.hlsli\"\n#include \"b.hlsli\"\nfloat4 COLOR;\n";
    folder.write("b.hlsli", "#include \"a.hlsli\"");
    folder.write("a.hlsli", body);
    check_contains(error_of(ErrorCode::shader_compile, [&] { compile_file(file, {}); }),
                   "cycle: b.hlsli -> a.hlsli -> b.hlsli");

    const LogCapture capture;
    folder.write("a.hlsli", "#pragma once\n" + body);
    CHECK(compile_file(file, {}).files.size() == 3);
    folder.write("a.hlsli", "#ifndef A\n#define A\n" + body + "#endif");
    CHECK(compile_file(file, {}).files.size() == 3);
    CHECK(capture.text().empty());
}
