#include "scene/lathe.h"

namespace viewer {

std::size_t add_lathe(Scene& scene, std::span<const glm::vec2> profile, std::uint32_t sides,
                      std::uint32_t stride) {
    Geometry geometry;
    Shape shape{.geometry = scene.geometries.size()};
    // The first vertex of each ring. A ring on the axis is that one vertex.
    std::vector<std::uint32_t> rings;
    for (const glm::vec2& point : profile) {
        rings.push_back(static_cast<std::uint32_t>(geometry.vertices.size()));
        for (std::uint32_t side = 0; side < (point.x == 0 ? 1 : sides); ++side) {
            const float angle = 2 * pi * static_cast<float>(side) / static_cast<float>(sides);
            const glm::vec3 position(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
            geometry.vertices.push_back({.position = position});
            shape.bounds.add(position);
        }
    }

    const auto corner = [&](std::size_t ring, std::uint32_t side) {
        return rings[ring] + (profile[ring].x == 0 ? 0 : side % sides);
    };
    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (a != b && b != c) geometry.indices.insert(geometry.indices.end(), {a, b, c});
    };
    for (std::size_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (std::uint32_t side = 0; side < sides; side += stride) {
            add_triangle(corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1));
            add_triangle(corner(ring, side), corner(ring + 1, side + 1), corner(ring + 1, side));
        }
    }
    shape.count = static_cast<std::uint32_t>(geometry.indices.size());
    scene.geometries.push_back(std::move(geometry));
    scene.shapes.push_back(shape);
    return scene.shapes.size() - 1;
}

}  // namespace viewer
