#include <skyblue/color.h>

#include "image/fixtures.h"

using namespace sky;
using namespace test;

namespace {

Image one_texel(const dds::PixelFormat& format, const std::string& texel,
                Content content = Content::data) {
    return decode(dds_file({.height = 1, .width = 1, .pixel_format = format}, texel), content);
}

dds::PixelFormat masked(std::uint32_t flags, std::uint32_t bits,
                        std::array<std::uint32_t, 4> masks) {
    return {.flags = flags, .bits = bits, .masks = masks};
}

Image one_dxgi_texel(std::uint32_t format, const std::string& texel,
                     Content content = Content::data) {
    return decode(dds_file({.height = 1, .width = 1}, {.format = format}, texel), content);
}

}  // namespace

TEST_CASE("DDS: legacy codes name their formats") {
    const std::string block(16, '\0');
    CHECK(one_texel(dds_code("DXT1"), block).shape().format == Format::bc1_unorm);
    CHECK(one_texel(dds_code("ATI2"), block).shape().format == Format::bc5_unorm);
    CHECK(one_texel(dds_code("BC4S"), block).shape().format == Format::bc4_snorm);
    CHECK(one_texel({.flags = 4, .code = 113}, block).shape().format == Format::rgba16_float);
    CHECK(one_texel(masked(0x80000, 16, {0xff, 0xff00}), block).shape().format ==
          Format::rg8_snorm);
    CHECK(one_texel(masked(0x2, 8, {0, 0, 0, 0xff}), block).shape().format == Format::a8_unorm);
    CHECK(one_texel(masked(0x41, 32, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}), block)
              .shape()
              .format == Format::rgb10a2_unorm);
}

TEST_CASE("DDS: bit masks that devices lack become RGBA") {
    const std::string texel = bytes({0x21, 0x43, 0x65, 0x87});
    CHECK(values(one_texel(masked(0x40, 24, {0xff0000, 0xff00, 0xff}), texel)) ==
          Bytes{0x65, 0x43, 0x21, 255});
    CHECK(values(one_texel(masked(0x40, 32, {0xff, 0xff00, 0xff0000, 0xff000000}), texel)) ==
          Bytes{0x21, 0x43, 0x65, 255});
    CHECK(values(one_texel(masked(0x40, 8, {0xe0, 0x1c, 0x3}), texel)) == Bytes{36, 0, 85, 255});
    CHECK(values(one_dxgi_texel(115, texel)) == Bytes{0x33, 0x22, 0x11, 0x44});
    CHECK(values(one_dxgi_texel(88, texel)) == Bytes{0x65, 0x43, 0x21, 255});
}

TEST_CASE("DDS: luminance samples as grey") {
    const std::string texel = bytes({0x21, 0x43});
    CHECK(values(one_texel(masked(0x20000, 8, {0xff}), texel)) == Bytes{0x21, 0x21, 0x21, 255});
    const dds::PixelFormat with_alpha = masked(0x20001, 8, {0xff, 0, 0, 0xff00});
    CHECK(one_texel(with_alpha, texel, Content::data).shape().format == Format::rg8_unorm);
    CHECK(values(one_texel(with_alpha, texel, Content::color)) == Bytes{0x21, 0x21, 0x21, 0x43});
    CHECK(values<std::uint16_t>(one_texel(masked(0x20000, 16, {0xffff}), texel)) ==
          std::vector<std::uint16_t>{0x4321, 0x4321, 0x4321, 0xffff});
}

TEST_CASE("DDS: the caller's meaning wins over the stored format") {
    const std::string block(16, '\x80');
    CHECK(one_dxgi_texel(99, block, Content::data).shape().format == Format::bc7_unorm);
    CHECK(one_dxgi_texel(98, block, Content::color).shape().format == Format::bc7_srgb);
    CHECK(one_dxgi_texel(97, block, Content::color).shape().format == Format::bc7_srgb);
    CHECK(one_dxgi_texel(83, block, Content::color).shape().format == Format::bc5_unorm);
    CHECK(values<float>(one_dxgi_texel(11, block, Content::color))[0] ==
          doctest::Approx(srgb_to_linear(128.0f / 255)));
}

TEST_CASE("DDS: premultiplied and swizzled blocks become plain colour") {
    const std::string colors = little(0x0200, 2) + little(0, 2) + little(0);  // Green of 65.
    CHECK(values(one_texel(dds_code("DXT2"), std::string(8, '\x55') + colors)) ==
          Bytes{0, 195, 0, 85});
    const std::string alpha = bytes({170, 30, 2, 0, 0, 0, 0, 0});
    CHECK(values(one_texel(dds_code("DXT4"), alpha + colors)) == Bytes{0, 111, 0, 150});
    CHECK(values(one_texel(dds_code("RXGB"), alpha + colors)) == Bytes{150, 65, 0, 255});
}

TEST_CASE("DDS: legacy cubes and volumes") {
    dds::Header header{.height = 4, .width = 4, .pixel_format = dds_code("DXT1"), .caps2 = 0xfe00};
    const std::string blocks(48, '\0');
    CHECK(decode(dds_file(header, blocks)).shape().type == TextureType::cube);
    header.caps2 = 0x0e00;
    check_refused(dds_file(header, blocks), ErrorCode::unsupported_format, "2 faces");
    header.caps2 = dds::Header::caps2_volume;
    header.depth = 6;
    CHECK(decode(dds_file(header, blocks)).shape().depth == 6);
}

TEST_CASE("DDS: the slips of exporters are forgiven") {
    const std::string block(8, '\0');
    SUBCASE("no flags, wrong struct sizes and a wrong pitch") {
        const dds::Header header{.size = 24,
                                 .flags = 0,
                                 .height = 4,
                                 .width = 4,
                                 .pitch_or_linear_size = 1,
                                 .mips = 2,
                                 .pixel_format = {.size = 0, .code = dds::four_cc("DXT1")},
                                 .caps = 0};
        CHECK(decode(dds_file(header, block + block)).shape().mips == 2);
    }
    SUBCASE("no array size") {
        CHECK(decode(dds_file({.height = 1, .width = 1}, {.format = 71, .array_size = 0}, block))
                  .shape()
                  .layers == 1);
    }
    SUBCASE("faces counted as cubes") {
        const std::string file = dds_file({.height = 1, .width = 1},
                                          {.format = 61, .flags = 4, .array_size = 6}, "abcdef");
        CHECK(decode(file).shape().layers == 6);
    }
    SUBCASE("levels after 1x1") {
        const Image image = decode(dds_file({.height = 1, .width = 1, .mips = 2},
                                            {.format = 61, .array_size = 2}, "aAbB"));
        CHECK(values(image, 0, 1) == Bytes{'b'});
    }
    SUBCASE("rows padded to 4 bytes") {
        CHECK(values(decode(dds_file({.height = 2, .width = 2}, {.format = 61}, "ab..cd.."))) ==
              Bytes{'a', 'b', 'c', 'd'});
    }
}

TEST_CASE("DDS: a format that is not read is named") {
    check_refused(dds_file({.height = 1, .width = 1}, {.format = 103}, "abcd"),
                  ErrorCode::unsupported_format, "DXGI format 103");
    check_refused(dds_file({.height = 1, .width = 1, .pixel_format = dds_code("UYVY")}, "abcd"),
                  ErrorCode::unsupported_format, "UYVY");
}
