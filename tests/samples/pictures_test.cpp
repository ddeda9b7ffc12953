#include <skyblue/image.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "base/text.h"
#include "support/support.h"

namespace {

constexpr sky::Rgba8 sky_blue{135, 206, 235, 255};

std::array<sky::Image, 2> both_pictures() {
    const auto load = [](std::string_view api) {
        return sky::load_image(sky::concat(test::option("pictures"), ".", api, ".png"));
    };
    return {load("d3d12"), load("d3d11")};
}

int distance(const sky::Rgba8& first, const sky::Rgba8& second) {
    int largest = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        largest = std::max(largest, std::abs(first[i] - second[i]));
    }
    return largest;
}

// The share of a picture's pixels for which `matches(x, y)` holds.
double share(const sky::Image& picture,
             const std::function<bool(std::uint32_t, std::uint32_t)>& matches) {
    const sky::Size size = picture.size();
    double count = 0;
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) count += matches(x, y) ? 1 : 0;
    }
    return count / (size.width * size.height);
}

double share_near(const sky::Image& picture, const sky::Rgba8& color, int tolerance) {
    return share(picture,
                 [&](auto x, auto y) { return distance(picture.pixel(x, y), color) <= tolerance; });
}

}  // namespace

TEST_CASE("any sample gives the same picture on both APIs") {
    const std::array pictures = both_pictures();
    REQUIRE((pictures[0].size() == pictures[1].size()));
    // Two drivers may round a colour differently, and disagree about a pixel on an edge.
    CHECK(share(pictures[0], [&](auto x, auto y) {
              return distance(pictures[0].pixel(x, y), pictures[1].pixel(x, y)) > 2;
          }) <= 0.002);
}

TEST_CASE("sky_blue") {
    for (const sky::Image& picture : both_pictures()) {
        CHECK((picture.size() == sky::Size{320, 180}));
        CHECK(share_near(picture, sky_blue, 0) == 1);
    }
}

TEST_CASE("triangle") {
    for (const sky::Image& picture : both_pictures()) {
        CHECK(1 - share_near(picture, sky_blue, 0) == doctest::Approx(0.28125).epsilon(0.005));
        // At the centroid each corner gives a third of the light, which sRGB spells 156.
        CHECK(distance(picture.pixel(160, 112), {156, 156, 156, 255}) <= 2);
        CHECK(picture.pixel(160, 26)[0] > 245);
        CHECK(picture.pixel(44, 156)[1] > 245);
        CHECK(picture.pixel(275, 156)[2] > 245);
    }
}

TEST_CASE("starter") {
    for (const sky::Image& picture : both_pictures()) {
        // The triangle's area is 0.84, of 2 x 2 x 16/9.
        CHECK(1 - share_near(picture, sky_blue, 0) == doctest::Approx(0.118).epsilon(0.005));
        CHECK(distance(picture.pixel(160, 90), {156, 156, 156, 255}) <= 4);
    }
}

TEST_CASE("textured_triangle") {
    for (const sky::Image& picture : both_pictures()) {
        CHECK(share_near(picture, {250, 244, 228, 255}, 2) > 0.01);
        // It has turned by half a radian, so its left corner is nearer and lower than its right.
        CHECK(picture.pixel(104, 155) != sky_blue);
        CHECK(picture.pixel(215, 155) == sky_blue);
        // The texture's thin dark lines are averaged away in the mip levels that this size reads.
        CHECK(share_near(picture, {40, 44, 64, 255}, 20) == 0);
    }
}

TEST_CASE("cubes") {
    for (const sky::Image& picture : both_pictures()) {
        CHECK(picture.pixel(160, 0) == sky_blue);
        CHECK(share_near(picture, sky_blue, 0) < 0.6);
        std::set<sky::Rgba8> colors;
        CHECK(share(picture, [&](auto x, auto y) {
                  return colors.insert(picture.pixel(x, y)).second;
              }) > 0.05);
    }
}

TEST_CASE("shadows") {
    for (const sky::Image& picture : both_pictures()) {
        // Only the blue sky lights the sand in a column's shadow.
        CHECK(distance(picture.pixel(90, 142), {55, 81, 115, 255}) <= 8);
        CHECK(distance(picture.pixel(90, 165), {191, 172, 158, 255}) <= 8);
        // The top of the mirrored ball shows the top of the cube map.
        CHECK(distance(picture.pixel(160, 58), {88, 147, 209, 255}) <= 12);
    }
}

TEST_CASE("mirror") {
    const auto is_orange = [](const sky::Rgba8& pixel) { return pixel[0] > pixel[2] + 40; };
    for (const sky::Image& picture : both_pictures()) {
        // The ring and its reflection, in each view.
        CHECK(is_orange(picture.pixel(112, 90)));
        CHECK(is_orange(picture.pixel(57, 64)));
        CHECK(is_orange(picture.pixel(238, 100)));
        CHECK(is_orange(picture.pixel(263, 55)));
        // The reflected floor would reach these, but for the stencil.
        CHECK(picture.pixel(18, 90) == sky_blue);
        CHECK(picture.pixel(303, 76) == sky_blue);
    }
}

TEST_CASE("particles") {
    constexpr sky::Rgba8 space{7, 10, 22, 255};
    for (const sky::Image& picture : both_pictures()) {
        CHECK(picture.pixel(158, 83)[0] > 240);
        CHECK(share_near(picture, space, 2) > 0.6);
        CHECK(share_near(picture, space, 2) < 0.9);
    }
}

TEST_CASE("threads") {
    constexpr std::array<sky::Rgba8, 4> flocks{
        {{235, 135, 25, 255}, {115, 235, 90, 255}, {25, 125, 215, 255}, {160, 20, 165, 255}}};
    for (const sky::Image& picture : both_pictures()) {
        CHECK(share_near(picture, sky_blue, 0) < 0.4);
        for (const sky::Rgba8& flock : flocks) CHECK(share_near(picture, flock, 40) > 0.003);
    }
}

TEST_CASE("picking") {
    for (const sky::Image& picture : both_pictures()) {
        // Only the picked ball, in the middle, is full red.
        CHECK(picture.pixel(160, 90)[0] == 255);
        CHECK(share(picture, [&](auto x, auto y) {
                  return picture.pixel(x, y)[0] == 255 && std::hypot(x - 160.0, y - 90.0) > 14;
              }) == 0);
    }
}
