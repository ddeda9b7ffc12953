#include <initializer_list>

#include "base/files.h"
#include "base/text.h"
#include "support/support.h"

namespace {

// The lines that are neither blank nor only a comment.
int code_lines(std::initializer_list<std::string_view> files) {
    int count = 0;
    for (const std::string_view file : files) {
        const auto bytes = sky::read_file(sky::concat(test::option("sources"), "/", file), 1 << 20);
        std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        for (std::size_t start = 0;
             (start = text.find_first_not_of(" \r\n")) != std::string_view::npos;) {
            text.remove_prefix(start);
            if (!text.starts_with("//")) ++count;
            text.remove_prefix(std::min(text.find('\n'), text.size()));
        }
    }
    return count;
}

}  // namespace

TEST_SUITE("length") {
    TEST_CASE("a cleared window takes 10 lines at most") {
        const int lines = code_lines({"sky_blue/main.cpp"});
        CHECK(lines > 1);
        CHECK(lines <= 10);
    }

    TEST_CASE("a textured triangle takes 50 lines at most, with its shader") {
        CHECK(code_lines({"textured_triangle/main.cpp",
                          "textured_triangle/textured_triangle.hlsl"}) <= 50);
    }
}
