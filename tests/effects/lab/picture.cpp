#include "lab/picture.h"

#include <skyblue/color.h>

#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace lab {
namespace {

glm::vec4 light_at(const sky::Image& image, glm::uvec2 pixel) {
    static const auto decoded = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = sky::srgb_to_linear(static_cast<float>(i) / 255);
        }
        return table;
    }();
    const sky::Rgba8 stored = image.pixel(pixel.x, pixel.y);
    return {decoded[stored[0]], decoded[stored[1]], decoded[stored[2]], 1};
}

template <class Shade>
sky::Image paint(sky::Size size, Shade shade) {
    sky::Image image({.width = size.width, .height = size.height});
    auto next = image.edit().begin();
    for (std::uint32_t i = 0; i < size.width * size.height; ++i) {
        const glm::vec4 light = shade(glm::uvec2(i % size.width, i / size.width));
        for (int channel = 0; channel < 4; ++channel) {
            *next++ =
                static_cast<std::byte>(std::lround(255 * sky::linear_to_srgb(light[channel])));
        }
    }
    return image;
}

}  // namespace

sky::Image shrink(const sky::Image& image, std::uint32_t factor) {
    return paint({image.size().width / factor, image.size().height / factor}, [&](glm::uvec2 at) {
        glm::vec4 sum(0);
        for (std::uint32_t i = 0; i < factor * factor; ++i) {
            sum += light_at(image, at * factor + glm::uvec2(i % factor, i / factor));
        }
        return sum / static_cast<float>(factor * factor);
    });
}

sky::Image stretch(const sky::Image& image, sky::Size size) {
    const glm::vec2 from(image.size().width, image.size().height);
    const glm::vec2 scale = from / glm::vec2(size.width, size.height);
    return paint(size, [&](glm::uvec2 at) {
        const glm::vec2 place =
            glm::clamp((glm::vec2(at) + 0.5f) * scale - 0.5f, glm::vec2(0), from - 1.0f);
        const glm::uvec2 low(glm::floor(place));
        const glm::uvec2 high(glm::ceil(place));
        const auto row = [&](std::uint32_t y) {
            return glm::mix(light_at(image, {low.x, y}), light_at(image, {high.x, y}),
                            glm::fract(place.x));
        };
        return glm::mix(row(low.y), row(high.y), glm::fract(place.y));
    });
}

double rms_error(const sky::Image& first, const sky::Image& second) {
    const auto first_bytes = first.texels();
    const auto second_bytes = second.texels();
    double sum = 0;
    for (std::size_t i = 0; i < first_bytes.size(); ++i) {
        const int difference =
            std::to_integer<int>(first_bytes[i]) - std::to_integer<int>(second_bytes[i]);
        if (i % 4 != 3) sum += difference * difference;
    }
    return std::sqrt(sum / (0.75 * static_cast<double>(first_bytes.size())));
}

}  // namespace lab
