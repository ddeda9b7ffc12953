#include "scene/lighting.h"

#include <algorithm>

#include "apps/scene/loading.h"

namespace test {
namespace {

constexpr std::uint32_t panorama_height = 64;
constexpr std::uint32_t panorama_width = 2 * panorama_height;
constexpr std::size_t panorama_texels = std::size_t{panorama_width} * panorama_height;

viewer::Lighting lighting_of(const std::vector<glm::vec4>& texels) {
    sky::Image image(
        {.format = sky::Format::rgba32_float, .width = panorama_width, .height = panorama_height});
    std::ranges::copy(sky::Elements(texels).bytes(), image.edit().begin());
    return viewer::lighting_of(image);
}

TEST_CASE("an even upper half lights a floor fully and a wall by half, and has no sun") {
    std::vector<glm::vec4> texels(panorama_texels, glm::vec4(0));
    std::fill_n(texels.begin(), texels.size() / 2, glm::vec4(2));
    const viewer::Lighting lighting = lighting_of(texels);
    const auto& factors = lighting.diffuse;
    check_close(lighting.sun, glm::vec3(0));
    check_close(factors[0] + factors[1] - factors[6] - factors[8], glm::vec3(2), 0.01f);
    check_close(factors[0] + factors[3] - factors[6] + factors[8], glm::vec3(1), 0.01f);
    CHECK(lighting.exposure == doctest::Approx(0.6).epsilon(0.001));
}

TEST_CASE("a bright spot becomes the sun, and no light is lost") {
    std::vector<glm::vec4> texels(panorama_texels, glm::vec4(1));
    texels[(panorama_texels / 2) + (panorama_width * 3 / 4)] = glm::vec4(5000);
    texels[0].x = std::numeric_limits<float>::quiet_NaN();
    const viewer::Lighting lighting = lighting_of(texels);
    check_close(lighting.towards_sun, {1, 0, 0}, 0.05f);
    CHECK(lighting.sun.g > 3.7f);
    const float spot = 4999 * viewer::pi / (panorama_height * panorama_height);
    CHECK(lighting.diffuse[0].g + (lighting.sun.g / 4) ==
          doctest::Approx(1 + (spot / 4)).epsilon(0.001));
}

}  // namespace
}  // namespace test
