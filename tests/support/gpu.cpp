#include "support/gpu.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace test {

sky::DeviceDesc device_desc() {
    return {.api = option("api") == "d3d11" ? sky::Api::d3d11 : sky::Api::d3d12,
            .adapter = std::string(option("adapter")),
            .debug = {.layer = option("layer") == "on",
                      .least_hardware = option("hardware") == "least"}};
}

sky::Device& gpu() {
    static sky::Device device(device_desc());
    return device;
}

void check_pixel(const sky::Image& image, std::uint32_t x, std::uint32_t y,
                 const sky::Rgba8& expected, int tolerance) {
    const sky::Rgba8 actual = image.pixel(x, y);
    const auto spell = [](const sky::Rgba8& p) {
        return sky::concat(p[0], " ", p[1], " ", p[2], " ", p[3]);
    };
    const bool close = std::ranges::equal(actual, expected, [&](int first, int second) {
        return std::abs(first - second) <= tolerance;
    });
    CHECK_MESSAGE(close, "pixel ", x, ", ", y, " is ", spell(actual), ", not ", spell(expected));
}

int max_difference(const sky::Image& first, const sky::Image& second) {
    REQUIRE((first.shape() == second.shape()));
    const auto first_texels = first.texels();
    const auto second_texels = second.texels();
    int largest = 0;
    for (std::size_t i = 0; i < first_texels.size(); ++i) {
        largest = std::max(largest, std::abs(std::to_integer<int>(first_texels[i]) -
                                             std::to_integer<int>(second_texels[i])));
    }
    return largest;
}

}  // namespace test
