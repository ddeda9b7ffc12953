#include "base/files.h"

#include "support/support.h"

using sky::ErrorCode;

TEST_CASE("a written file reads back, and replaces the one before") {
    const test::TempFolder folder;
    folder.write("sub/数据.bin", "first");
    const auto bytes = sky::read_file(folder.write("sub/数据.bin", "a\r\nb"), 100);
    CHECK(std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()) == "a\r\nb");
}

TEST_CASE("a file that cannot be read or written is named with the cause") {
    const test::TempFolder folder;
    const std::string file = folder.write("big.bin", "12345");
    test::check_contains(test::error_of(ErrorCode::file_not_found,
                                        [&] { sky::read_file(folder.path("none.bin"), 9); }),
                         "none.bin");
    test::error_of(ErrorCode::limit_exceeded, [&] { sky::read_file(file, 4); });
    test::error_of(ErrorCode::file_access, [&] { sky::read_file(folder.path("."), 4); });
    test::error_of(ErrorCode::file_access, [&] { sky::write_file(file + "/below", {}); });
}
