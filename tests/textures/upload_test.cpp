#include <algorithm>

#include "textures/texels.h"

using namespace sky;
using namespace test;

namespace {

/// BC1 blocks of one colour each: red for the last block of a level, and blue for the others.
Image red_cornered_blocks(Shape shape) {
    shape.format = Format::bc1_srgb;
    Image image = repeated(shape, {0x1f, 0, 0, 0, 0, 0, 0, 0});
    for (std::uint32_t i = 0; i < shape.layers * shape.mips; ++i) {
        const auto block = image.edit(i % shape.mips, i / shape.mips).last(8);
        block[0] = std::byte{0};
        block[1] = std::byte{0xf8};
    }
    return image;
}

constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 blue{0, 0, 255, 255};

}  // namespace

TEST_CASE("stored levels are kept, and the chain goes on from the last") {
    Image image = repeated({.width = 8, .height = 8, .layers = 2, .mips = 2}, {10, 20, 30, 255});
    std::ranges::fill(image.edit(1, 1), std::byte{99});
    const Texture texture = gpu().create_texture(image);
    CHECK(first_pixel(texture, 0, 1) == Rgba8{10, 20, 30, 255});
    CHECK(first_pixel(texture, 3, 1) == Rgba8{99, 99, 99, 99});
    CHECK(first_pixel(texture, 3, 0) == Rgba8{10, 20, 30, 255});
    CHECK(gpu().create_texture(image, {.mips = false}).shape().mips == 2);
}

TEST_CASE("a large image, which is copied beside the frames, gets its mips too") {
    const Texture texture = gpu().create_texture(
        repeated({.width = 2048, .height = 2050}, {0, 9, 0, 255, 255, 9, 0, 255}));
    check_pixel(gpu().read(texture.mip(11)), 0, 0, {188, 9, 0, 255}, 1);
}

TEST_CASE("the first row is at v = 0") {
    const Texture texture =
        gpu().create_texture(repeated({.width = 1, .height = 2}, {255, 0, 0, 255, 0, 0, 255, 255}));
    CHECK(sample("source.SampleLevel(point_clamp, float2(0, 0), 0)", {{"source", texture}},
                 "SamplerState point_clamp")[0] == 1);
}

TEST_CASE("whole blocks with all their levels stay compressed") {
    const Image image = red_cornered_blocks({.width = 12, .height = 8, .mips = 4});
    const Texture texture = gpu().create_texture(image);
    CHECK((texture.shape() == image.shape()));
    CHECK(sample("source.Load(int3(at.xyz))", {{"source", texture}, {"at", Color{11, 7, 0}}})[0] ==
          1);
    CHECK(sample("source.Load(int3(at.xyz))", {{"source", texture}, {"at", Color{0, 0, 3}}})[0] ==
          1);
}

TEST_CASE("blocks whose size is no multiple of 4 load at their true size") {
    const Texture texture = gpu().create_texture(
        red_cornered_blocks({.width = 17, .height = 6, .layers = 2, .mips = 5}));
    CHECK((texture.size() == Size{17, 6}));
    CHECK(texture.format() == Format::rgba8_srgb);
    const Image top = gpu().read(texture.layer(1));
    check_pixel(top, 15, 5, blue);
    check_pixel(top, 16, 4, red);
    const Image second = gpu().read(texture.mip(1).layer(1));
    check_pixel(second, 3, 2, blue);
    check_pixel(second, 4, 0, red);
    CHECK(first_pixel(texture, 4) == red);
}

TEST_CASE("blocks with no mips get them, unless none are wanted") {
    const Image image = red_cornered_blocks({.width = 8, .height = 4});
    check_pixel(gpu().read(gpu().create_texture(image).mip(3)), 0, 0, {188, 0, 188, 255}, 1);
    CHECK(gpu().create_texture(image, {.mips = false}).format() == Format::bc1_srgb);
}

TEST_CASE("signed blocks and shared exponents keep their range") {
    const Image blocks = repeated({.format = Format::bc5_snorm, .width = 3, .height = 3},
                                  {0x81, 0x81, 0, 0, 0, 0, 0, 0});
    CHECK(light_of(gpu().read(gpu().create_texture(blocks).mip(1)))[0][1] == -1);
    const Image bright =
        repeated({.format = Format::rgb9e5_float, .width = 2, .height = 2}, {100, 0, 0, 25 << 3});
    CHECK(light_of(gpu().read(gpu().create_texture(bright).mip(1)))[0][0] == 200);
}

TEST_CASE("integers, which have no mean, keep the levels that they have") {
    const Image ids = repeated({.format = Format::rgba8_uint, .width = 4, .height = 4}, {7});
    CHECK((gpu().create_texture(ids).shape() == ids.shape()));
}

TEST_CASE("an image of any format of colour becomes a texture with a full chain") {
    for (const FormatInfo& info : all_formats()) {
        if (info.is_depth() || info.is_integer()) continue;
        INFO(std::string(info.name));
        const Texture texture = gpu().create_texture(Image({.format = info.format, .width = 2}));
        CHECK(light_of(gpu().read(texture.mip(1)))[0][0] == 0);
    }
}

TEST_CASE("an empty image is an error that names the texture") {
    check_contains(error_of(ErrorCode::empty_handle,
                            [] { (void)gpu().create_texture(Image(), {.name = "moss"}); }),
                   "moss");
}

TEST_CASE("generated and decoded texels survive recovery") {
    Device device(device_desc());
    const Texture plain =
        device.create_texture(repeated({.width = 4, .height = 4}, {1, 2, 3, 255}));
    const Texture decoded = device.create_texture(red_cornered_blocks({.width = 3, .height = 3}));
    const Texture updated = device.create_texture(red_cornered_blocks({.width = 3, .height = 3}));
    CommandList list = device.record();
    list.update(updated, blue, {.width = 1, .height = 1});
    device.submit(list);
    device.recover();
    CHECK(device.read(updated).pixel(0, 0) == blue);
    CHECK(device.read(updated).pixel(2, 2) == red);
    CHECK(device.read(plain.mip(2)).pixel(0, 0) == Rgba8{1, 2, 3, 255});
    CHECK(device.read(decoded.mip(1)).pixel(0, 0) == red);
}
