#include <bit>

#include "image/fixtures.h"

using namespace sky;
using namespace test;

namespace {

/// What save_png makes of one texel.
Rgba8 saved_as_png(Format format, const std::string& texel, Content content = Content::color) {
    Image image({.format = format});
    REQUIRE(texel.size() == image.texels().size());
    std::memcpy(image.edit().data(), texel.data(), texel.size());
    const TempFolder folder;
    save_png(image, folder.path("texel.png"), content);
    return load_image(folder.path("texel.png")).pixel(0, 0);
}

}  // namespace

TEST_CASE("a shape counts blocks, slices, levels and layers") {
    const Shape blocks{
        .format = Format::bc1_unorm, .width = 9, .height = 5, .layers = 2, .mips = 4};
    CHECK(blocks.full_mips() == 4);
    CHECK(blocks.bytes(0) == 48);
    CHECK(blocks.total_bytes() == 2 * (48 + 8 + 8 + 8));
    const Shape volume{.type = TextureType::volume, .width = 2, .height = 2, .depth = 8};
    CHECK(volume.full_mips() == 4);
    CHECK(volume.bytes(2) == 8);
}

TEST_CASE("copies of an image share texels until one is edited") {
    const Image first({.width = 2, .height = 2});
    Image second = first;
    CHECK(second.texels().data() == first.texels().data());
    second.edit()[4] = std::byte{7};
    CHECK(second.pixel(1, 0) == Rgba8{7, 0, 0, 0});
    CHECK(first.pixel(1, 0) == Rgba8{0, 0, 0, 0});
}

TEST_CASE("an image refuses what it does not hold") {
    const Image image({.width = 2, .height = 2});
    error_of(ErrorCode::out_of_range, [&] { (void)image.pixel(2, 0); });
    error_of(ErrorCode::out_of_range, [&] { (void)image.texels(1); });
    error_of(ErrorCode::empty_handle, [] { (void)Image().texels(); });
    error_of(ErrorCode::unsupported_format,
             [] { (void)Image({.format = Format::r32_float}).pixel(0, 0); });
    error_of(ErrorCode::limit_exceeded, [] { (void)Image({.width = 16385}); });
    error_of(ErrorCode::invalid_argument, [] { (void)Image({.mips = 2}); });
}

TEST_CASE("save_png keeps every byte of noise, runs and skewed counts") {
    const TempFolder folder;
    for (const Size size : {Size{1, 1}, Size{3, 7}, Size{301, 250}}) {
        for (int kind = 0; kind < 3; ++kind) {
            Image image = noise({.width = size.width, .height = size.height});
            const std::span<std::byte> texels = image.edit();
            for (std::size_t i = 0; i < texels.size(); ++i) {
                if (kind == 1 && i % 1009 > i / 1009) texels[i] = std::byte{200};
                if (kind == 2) texels[i] = static_cast<std::byte>(std::countr_zero(i * i + i + 2));
            }
            save_png(image, folder.path("a.png"));
            CHECK(values(load_image(folder.path("a.png"))) == values(image));
        }
    }
}

TEST_CASE("save_png shows each kind of format") {
    const std::string half = little(0x3800, 2);
    CHECK(saved_as_png(Format::bgra8_srgb, bytes({1, 2, 3, 4})) == Rgba8{3, 2, 1, 4});
    CHECK(saved_as_png(Format::r8_unorm, bytes({9})) == Rgba8{9, 9, 9, 255});
    CHECK(saved_as_png(Format::a8_unorm, bytes({9})) == Rgba8{0, 0, 0, 9});
    CHECK(saved_as_png(Format::rg8_snorm, bytes({-128, 0})) == Rgba8{0, 128, 128, 255});
    CHECK(saved_as_png(Format::rg16_uint, little(0x01ff0007)) == Rgba8{7, 255, 0, 255});
    CHECK(saved_as_png(Format::rgba16_float, half + half + little(0x3800bc00)) ==
          Rgba8{188, 188, 0, 128});
    CHECK(saved_as_png(Format::r16_float, half, Content::data) == Rgba8{128, 128, 128, 255});
    CHECK(saved_as_png(Format::rg11b10_float, little(0x1e0U << 22 | 0x380)) ==
          Rgba8{188, 0, 255, 255});
    CHECK(saved_as_png(Format::rgb9e5_float, little(15U << 27 | 256)) == Rgba8{188, 0, 0, 255});
    CHECK(saved_as_png(Format::rgb10a2_unorm, little(0x400003ff)) == Rgba8{255, 0, 0, 85});
    CHECK(saved_as_png(Format::d24_unorm_s8, little(0x55800000)) == Rgba8{128, 128, 128, 255});
    CHECK(saved_as_png(Format::r32_float, little(0x7fc00000)) == Rgba8{0, 0, 0, 255});
}

TEST_CASE("save_png takes every uncompressed format, and save_dds every format of colour") {
    const TempFolder folder;
    for (const FormatInfo& info : all_formats()) {
        INFO(std::string(info.name));
        const Image image = noise({.format = info.format, .width = 5, .height = 3});
        if (info.is_compressed()) {
            error_of(ErrorCode::unsupported_format, [&] { save_png(image, folder.path("a.png")); });
        } else {
            save_png(image, folder.path("a.png"));
            CHECK((load_image(folder.path("a.png")).size() == image.size()));
        }
        if (info.is_depth()) continue;
        save_dds(image, folder.path("a.dds"));
        const Image loaded = load_image(folder.path("a.dds"), Content::data);
        CHECK(loaded.shape().format == without_srgb(info.format));
        CHECK(values(loaded) == values(image));
    }
}

TEST_CASE("save_dds keeps lines, arrays, cubes and volumes with their mips") {
    const TempFolder folder;
    for (const Shape& shape : {
             Shape{.type = TextureType::line, .width = 9, .layers = 3, .mips = 4},
             Shape{.width = 130, .height = 67, .layers = 2, .mips = 8},
             Shape{.type = TextureType::cube, .width = 4, .height = 4, .layers = 12, .mips = 3},
             Shape{.type = TextureType::volume, .width = 4, .height = 2, .depth = 5, .mips = 3},
         }) {
        const Image image = noise(shape);
        save_dds(image, folder.path("a.dds"));
        const Image loaded = load_image(folder.path("a.dds"));
        REQUIRE((loaded.shape() == shape));
        CHECK(std::memcmp(loaded.texels().data(), image.texels().data(), shape.total_bytes()) == 0);
    }
}
