#include "image/fixtures.h"

#include <cstdlib>
#include <random>

#include "image/bytes.h"
#include "image/png/checksums.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace test {
namespace {

template <class T>
std::string raw(const T& value) {
    return std::string(sky::as_text(std::as_bytes(std::span(&value, 1))));
}

}  // namespace

std::string bytes(std::initializer_list<int> values) {
    std::string result;
    for (const int value : values) result += static_cast<char>(value);
    return result;
}

std::string little(std::uint32_t value, int count) { return raw(value).substr(0, count); }

std::string big(std::uint32_t value, int count) {
    return raw(sky::swap_bytes(value)).substr(4 - count);
}

std::string png_chunk(std::string_view type, const std::string& body) {
    const std::string checked = std::string(type) + body;
    return big(static_cast<std::uint32_t>(body.size())) + checked +
           big(sky::chunk_crc(std::as_bytes(std::span(checked))));
}

std::string png_file(sky::Size size, int bits, int color_type, std::string rows,
                     const std::string& chunks, bool interlaced) {
    int length = 0;
    unsigned char* deflated = stbi_zlib_compress(reinterpret_cast<unsigned char*>(rows.data()),
                                                 static_cast<int>(rows.size()), &length, 5);
    const std::string texels(deflated, deflated + length);
    std::free(deflated);
    const std::string header =
        big(size.width) + big(size.height) + bytes({bits, color_type, 0, 0, interlaced ? 1 : 0});
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + chunks + png_chunk("IDAT", texels) +
           png_chunk("IEND", "");
}

std::string jpeg_file(const sky::Image& image) {
    std::string file;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<char*>(data), size);
    };
    stbi_write_jpg_to_func(append, &file, static_cast<int>(image.size().width),
                           static_cast<int>(image.size().height), 4, image.texels().data(), 100);
    return file;
}

std::string jpeg_segment(int marker, const std::string& body) {
    return bytes({0xff, marker}) + big(static_cast<std::uint32_t>(body.size() + 2), 2) + body;
}

std::string grey_jpeg_file(std::initializer_list<int> steps, bool progressive, bool restarts) {
    // Each table has one code, which makes a block one byte: the code for 4 bits, those bits and,
    // unless progressive, the code for the end of a block.
    const auto table = [](int kind, int length, int symbol) {
        std::string counts(16, '\0');
        counts[length - 1] = 1;
        return jpeg_segment(0xc4, bytes({kind}) + counts + bytes({symbol}));
    };
    const auto width = static_cast<std::uint32_t>(8 * steps.size());
    std::string file = bytes({0xff, 0xd8}) + jpeg_segment(0xdb, '\0' + std::string(64, 8));
    file += jpeg_segment(progressive ? 0xc2 : 0xc0,
                         bytes({8, 0, 8}) + big(width, 2) + bytes({1, 1, 0x11, 0}));
    file += table(0x00, progressive ? 4 : 3, 4) + table(0x10, 1, 0);
    if (restarts) file += jpeg_segment(0xdd, big(1, 2));
    file += jpeg_segment(0xda, bytes({1, 1, 0, 0, progressive ? 0 : 63, 0}));
    int blocks = 0;
    for (const int step : steps) {
        if (restarts && blocks > 0) file += bytes({0xff, 0xd0 + (blocks - 1) % 8});
        file += bytes({progressive ? step : step * 2});
        ++blocks;
    }
    return file + bytes({0xff, 0xd9});
}

std::string bmp_file(int width, int height, int bits, int compression, const std::string& tables,
                     const std::string& pixels) {
    const auto start = static_cast<std::uint32_t>(54 + tables.size());
    return "BM" + little(0) + little(0) + little(start) + little(40) + little(width) +
           little(height) + little(1, 2) + little(bits, 2) + little(compression) +
           std::string(20, '\0') + tables + pixels;
}

std::string tga_file(sky::Size size, int type, int bits, int descriptor,
                     const std::string& pixels) {
    return bytes({0, 0, type}) + std::string(9, '\0') + little(size.width, 2) +
           little(size.height, 2) + bytes({bits, descriptor}) + pixels;
}

std::string hdr_file(std::string_view resolution, const std::string& pixels) {
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" + std::string(resolution) + "\n" + pixels;
}

std::string dds_file(const sky::dds::Header& header, const std::string& texels) {
    return raw(header) + texels;
}

std::string dds_file(sky::dds::Header header, const sky::dds::Extension& extension,
                     const std::string& texels) {
    header.pixel_format = dds_code("DX10");
    return raw(header) + raw(extension) + texels;
}

sky::dds::PixelFormat dds_code(std::string_view letters) {
    return {.flags = sky::dds::PixelFormat::has_code, .code = sky::dds::four_cc(letters)};
}

std::vector<std::string> sample_files() {
    using sky::dds::Extension;
    const auto filler = [](std::size_t count) { return std::string(count, '\x01'); };
    return {
        png_file({3, 2}, 8, 6, filler(26)),
        png_file({3, 2}, 16, 0, filler(14)),
        png_file({3, 2}, 2, 3, filler(4), png_chunk("PLTE", filler(12))),
        jpeg_file(noise({.width = 9, .height = 9})),
        grey_jpeg_file({8, 9, 10}, true),
        grey_jpeg_file({8, 9, 10}, false, true),
        bmp_file(4, 2, 24, 0, "", filler(24)),
        bmp_file(2, 2, 16, 3, little(0xf800) + little(0x7e0) + little(0x1f), filler(8)),
        bmp_file(4, 2, 4, 2, filler(64), bytes({4, 0x12, 0, 0, 0, 4, 0x12, 0x34, 0, 1})),
        tga_file({2, 2}, 2, 24, 0, filler(12)),
        tga_file({3, 1}, 10, 32, 8, bytes({0x81, 1, 2, 3, 4, 0, 5, 6, 7, 8})),
        hdr_file("-Y 1 +X 8", bytes({2, 2, 0, 8, 136, 1, 136, 2, 2, 3, 4, 134, 5, 136, 128})),
        hdr_file("+X 1 -Y 3", bytes({9, 9, 9, 128, 1, 1, 1, 2})),
        dds_file({.height = 5, .width = 5, .mips = 3, .pixel_format = dds_code("DXT4")},
                 filler(96)),
        dds_file({.height = 2, .width = 3, .pixel_format = {32, 0x40, 0, 24, {0xff, 0xff00}}},
                 filler(18)),
        dds_file({.height = 2, .width = 2, .mips = 2},
                 {.format = 85, .flags = Extension::cube_flag}, filler(60)),
        dds_file({.height = 2, .width = 2, .depth = 2},
                 {.format = 11, .dimension = Extension::volume}, filler(64)),
    };
}

sky::Image noise(const sky::Shape& shape) {
    sky::Image image(shape);
    std::mt19937 random(shape.width);
    for (std::byte& byte : std::span(image.edit().data(), shape.total_bytes())) {
        byte = static_cast<std::byte>(random());
    }
    return image;
}

sky::Image decode(std::string_view file, sky::Content content) {
    // A block of the exact size lets the sanitizer see a read past the end.
    const auto text = std::as_bytes(std::span(file));
    return sky::decode_image(std::vector(text.begin(), text.end()), content, "sample");
}

void check_refused(std::string_view file, sky::ErrorCode code, std::string_view cause) {
    const std::string message = error_of(code, [&] { decode(file); });
    check_contains(message, "sample: ");
    check_contains(message, cause);
}

}  // namespace test
