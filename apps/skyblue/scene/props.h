#pragma once

#include <cstdint>

#include "scene/scene.h"

namespace viewer {

/// A number from 0 to 1 that looks random, and is the same on every machine.
float hash(int x, int y, int seed);

/// The matte finish that shows as 0xRRGGBB in white light, times `shade`.
Finish paint(std::uint32_t rgb, float shade = 1);

/// Puts things into a scene. All are made from the same few shapes, so they merge into few draws.
class Props {
public:
    explicit Props(Scene& scene);

    /// A hexagonal column of radius 1, from the height `bottom` up to `top`.
    void column(const glm::vec3& top, float bottom, const Finish& finish);
    /// The same of clear water.
    void water(const glm::vec3& top, float bottom);

    /// A stream that falls from `top`, and fades.
    void waterfall(const glm::vec3& top, float variety);

    /// Each of these stands on `foot`. `variety`, from 0 to 1, picks its size or colour.
    void fir(const glm::vec3& foot, float variety);
    void oak(const glm::vec3& foot, float variety);
    void house(const glm::vec3& foot, float variety);
    void lighthouse(const glm::vec3& foot);
    void balloon(const glm::vec3& foot, float size, std::uint32_t rgb);
    void cloud(const glm::vec3& center, float size, int seed);

private:
    void add(std::size_t shape, const glm::vec3& position, const glm::vec3& scale,
             const Finish& finish, float angle = 0);

    Scene* scene_;
    std::size_t solid_;
    std::size_t clear_;
    std::size_t prism_;
    std::size_t cone_;
    std::size_t ball_;
    std::size_t box_;
    std::size_t pyramid_;
    std::size_t gores_;
};

}  // namespace viewer
