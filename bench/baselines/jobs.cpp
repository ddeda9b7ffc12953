#include "baselines/jobs.h"

#include <cstring>

namespace bench {
namespace {

std::uint32_t scramble(std::uint32_t number) {
    number = (number + 1) * 0x9e3779b1U;
    return (number ^ (number >> 15U)) * 0x85ebca6bU;
}

}  // namespace

Picture::Picture(sky::Size extent) : size(extent) {
    texels.reserve(std::size_t{size.width} * size.height);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x)
            texels.push_back(0xff000000U | (scramble(y / 8 * size.width + x / 8) >> 8U));
    }
}

std::vector<std::byte> make_noise(std::size_t count) {
    std::vector<std::byte> noise(count);
    for (std::size_t at = 0; at < count; at += 4) {
        const std::uint32_t word = scramble(static_cast<std::uint32_t>(at));
        std::memcpy(&noise[at], &word, 4);
    }
    return noise;
}

}  // namespace bench
