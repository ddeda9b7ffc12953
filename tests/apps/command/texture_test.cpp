#include <algorithm>
#include <cstring>

#include "apps/command/process.h"

namespace test {
namespace {

constexpr sky::Rgba8 black_texel{0, 0, 0, 255};
constexpr sky::Rgba8 white_texel{255, 255, 255, 255};

TEST_CASE("texture writes a level, averaged in linear light unless it is data") {
    const TempFolder folder;
    const std::string file = folder.path("checker.png");
    sky::save_png(picture(2, {black_texel, white_texel, white_texel, black_texel}), file);
    check_pixel(picture_of({"texture", file, "--mip", "1"}), 0, 0, {188, 188, 188, 255}, 1);
    check_pixel(picture_of({"texture", file, "--mip=1", "--data"}), 0, 0, {128, 128, 128, 255}, 1);
    check_fails({"texture", file, "--mip", "2", "--out", folder.path("out.png")}, 1,
                "checker.png: there is no mip level 2; the last is 1");
    check_fails({"texture", file, "--out", folder.path("./checker.png")}, 2, "would overwrite");
}

TEST_CASE("texture decodes a face of a compressed cube") {
    sky::Image cube({.type = sky::TextureType::cube,
                     .format = sky::Format::bc1_unorm,
                     .width = 4,
                     .height = 4,
                     .layers = 6,
                     .mips = 3});
    // A block of its first colour, which is 5 bits of red, 6 of green and 5 of blue.
    const std::array<std::uint16_t, 4> block{(16 << 11) | 31};
    std::memcpy(cube.edit(0, 3).data(), block.data(), sizeof(block));
    const TempFolder folder;
    sky::save_dds(cube, folder.path("cube.dds"));
    check_pixel(picture_of({"texture", folder.path("cube.dds"), "--layer", "3"}), 3, 3,
                {132, 0, 255, 255}, 1);
}

TEST_CASE("view shows a texture whole, or one channel of one slice") {
    const TempFolder folder;
    const sky::Image flat =
        picture(2, {{200, 100, 50, 255}, white_texel, black_texel, {9, 9, 9, 0}});
    sky::save_png(flat, folder.path("flat.png"));
    const sky::Image whole = picture_of({"view", folder.path("flat.png"), "--size", "64x32"});
    check_pixel(whole, 16, 0, {200, 100, 50, 255}, 1);
    check_pixel(whole, 47, 15, white_texel);
    check_pixel(whole, 31, 16, black_texel);
    CHECK(whole.pixel(40, 20) == whole.pixel(4, 8));

    sky::Image volume({.type = sky::TextureType::volume, .width = 2, .height = 1, .depth = 2});
    const std::vector<sky::Rgba8> texels{black_texel, black_texel, {1, 90, 3, 4}, white_texel};
    std::ranges::copy(sky::Elements(texels).bytes(), volume.edit().begin());
    sky::save_dds(volume, folder.path("volume.dds"));
    const sky::Image slice = picture_of({"view", folder.path("volume.dds"), "--size", "64x32",
                                         "--layer", "1", "--channels", "g", "--aa", "taa"});
    check_pixel(slice, 10, 10, {90, 90, 90, 255}, 1);
}

}  // namespace
}  // namespace test
