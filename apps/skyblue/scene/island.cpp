#include "scene/island.h"

#include <algorithm>

#include "scene/props.h"

namespace viewer {
namespace {

/// Smooth hills from 0 to 1, about one unit wide.
float noise(const glm::vec2& point, int seed) {
    const glm::ivec2 cell(glm::floor(point));
    const glm::vec2 blend = glm::smoothstep(0.0f, 1.0f, point - glm::vec2(cell));
    const auto row = [&](int y) {
        return glm::mix(hash(cell.x, y, seed), hash(cell.x + 1, y, seed), blend.x);
    };
    return glm::mix(row(cell.y), row(cell.y + 1), blend.y);
}

/// 1 at `center`, and fading beyond `reach`.
float bump(const glm::vec2& point, const glm::vec2& center, float reach) {
    const glm::vec2 offset = (point - center) / reach;
    return std::exp(-glm::dot(offset, offset));
}

/// One hexagon of an island, from its underside to the ground.
struct Cell {
    glm::vec2 place{0};
    float bottom = 0;
    float top = 0;

    [[nodiscard]] bool exists() const { return top > bottom; }
};

class Island {
public:
    Island(const glm::vec3& center, float radius, int seed)
        : center_(center), radius_(radius), seed_(seed) {}

    void build(Props& props) const {
        // From the front to the back, so that most hidden pixels fail the depth test.
        const int reach = static_cast<int>(radius_);
        for (int row = reach; row >= -reach; --row) {
            for (int column = -reach; column <= reach; ++column) {
                const Cell cell = cell_at(column, row);
                if (!cell.exists()) {
                    if (is_water(cell_at(column, row - 1)))
                        props.waterfall(point(cell, water_level), hash(column, row, seed_));
                    continue;
                }
                add_rock(props, cell, column, row);
                add_ground(props, cell, hash(column, row, seed_));
                add_life(props, cell, hash(column, row, seed_ + 1), hash(column, row, seed_ + 2));
            }
        }
    }

    /// The ground nearest to a place.
    [[nodiscard]] glm::vec3 ground_at(const glm::vec2& place) const {
        const float row = std::round(place.y / row_spacing);
        const float column = std::round((place.x / column_spacing) - (row / 2));
        const Cell cell = cell_at(static_cast<int>(column), static_cast<int>(row));
        return point(cell, cell.top);
    }

private:
    static constexpr float column_spacing = std::numbers::sqrt3_v<float>;
    static constexpr float row_spacing = 1.5f;
    static constexpr float terrace = 0.5f;
    static constexpr float stratum = 2;
    static constexpr float water_level = 0.3f;
    static constexpr float tree_line = 8;
    static constexpr float snow_line = 12.5f;

    static bool is_water(const Cell& cell) { return cell.exists() && cell.top < water_level; }

    [[nodiscard]] bool is_mainland() const { return radius_ > 20; }

    [[nodiscard]] glm::vec3 point(const Cell& cell, float height) const {
        return center_ + glm::vec3(cell.place.x, height, cell.place.y);
    }

    [[nodiscard]] Cell cell_at(int column, int row) const {
        const glm::vec2 place(
            column_spacing * (static_cast<float>(column) + (static_cast<float>(row) / 2)),
            row_spacing * static_cast<float>(row));
        const float coast = radius_ * (0.8f + (0.25f * noise(place * (3 / radius_), seed_)));
        const float inland = 1 - (glm::length(place * glm::vec2(1, 1.15f)) / coast);
        if (inland <= 0) return {place};

        float top = 1 + (2.5f * noise(place / 9.0f, seed_ + 3));
        if (is_mainland()) {
            const float peaks = bump(place, {-12, -14}, 11) + (0.7f * bump(place, {9, -19}, 9));
            top += peaks * (13 + (7 * noise(place / 3.5f, seed_ + 4)));
            top -= 5.5f * bump(place, {5, 10}, 10) * std::min(1.0f, 5 * inland);
            const glm::vec2 river(7 + (2.5f * std::sin(place.y / 4)), std::max(place.y, 14.0f));
            top = glm::mix(top, std::min(top, -0.9f), bump(place, river, 3.2f));
        }
        const float depth = radius_ * inland * (0.5f + (0.3f * noise(place / 3.0f, seed_ + 5)));
        return {place, std::min(top, 0.0f) - 2 - depth, terrace * std::round(top / terrace)};
    }

    /// Only the strata that no neighbour hides.
    void add_rock(Props& props, const Cell& cell, int column, int row) const {
        constexpr std::array<std::array<int, 2>, 6> neighbors{
            {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}};
        constexpr std::array<std::uint32_t, 5> soils{0xa9744a, 0xc99a66, 0x9a6a48, 0xb98556,
                                                     0x8a6650};
        float hidden_from = cell.bottom + stratum;
        float hidden_to = cell.top;
        for (const auto& [right, down] : neighbors) {
            const Cell other = cell_at(column + right, row + down);
            hidden_from = std::max(hidden_from, other.exists() ? other.bottom : cell.top);
            hidden_to = std::min(hidden_to, other.top);
        }
        const float ceiling = cell.top - terrace;
        for (int layer = static_cast<int>(std::floor(cell.bottom / stratum));; ++layer) {
            const float low = std::max(static_cast<float>(layer) * stratum, cell.bottom);
            const float high = std::min(static_cast<float>(layer + 1) * stratum, ceiling);
            if (high <= low) break;
            if (low >= hidden_from && high <= hidden_to) continue;
            const std::uint32_t rgb =
                low >= 4 ? 0x8d8f98
                         : soils[static_cast<std::size_t>(std::abs(layer)) % soils.size()];
            props.column(point(cell, high), center_.y + low,
                         paint(rgb, 0.85f + (0.3f * hash(column, row, layer))));
        }
    }

    void add_ground(Props& props, const Cell& cell, float variety) const {
        const float height = cell.top + (cell.top > 4 ? (2 * variety) - 1 : 0);
        std::uint32_t rgb = noise(cell.place / 6.0f, seed_ + 6) > 0.5f ? 0x7cbf45 : 0x98cc4e;
        if (height < 1) rgb = 0xecd9a0;
        if (height > 4.5f) rgb = 0x5ba345;
        if (height > tree_line) rgb = 0x9a9ca4;
        if (height > snow_line) rgb = 0xffffff;
        props.column(point(cell, cell.top), center_.y + cell.top - terrace,
                     paint(rgb, 0.85f + (0.15f * variety)));
        if (is_water(cell)) props.water(point(cell, water_level), center_.y + cell.top);
    }

    void add_life(Props& props, const Cell& cell, float chance, float variety) const {
        if (cell.top < 1 || cell.top > tree_line) return;
        const glm::vec3 foot = point(cell, cell.top);
        const float village =
            is_mainland() ? bump(cell.place, {-15, 15}, 8) + bump(cell.place, {21, 3}, 6) : 0;
        const float forest = glm::smoothstep(0.45f, 0.75f, noise(cell.place / 8.0f, seed_ + 7));
        if (village > 0.3f) {
            if (chance < 0.3f) props.house(foot, variety);
        } else if (chance < 0.5f * std::max(forest, (cell.top - 3) / 6)) {
            props.fir(foot, variety);
        } else if (chance > 0.93f) {
            props.oak(foot, variety);
        }
    }

    glm::vec3 center_;
    float radius_;
    int seed_;
};

}  // namespace

Scene island_scene() {
    Scene scene;
    Props props(scene);

    const Island mainland({0, 0, 0}, 44, 1);
    const Island outpost({54, 7, 2}, 9, 20);
    for (const Island& island : {mainland, outpost, Island({-54, -7, 10}, 9, 30),
                                 Island({-42, 17, -42}, 7, 40), Island({37, -10, 32}, 6, 50)}) {
        island.build(props);
    }
    props.lighthouse(outpost.ground_at({1, 1}));

    props.balloon({-44, 14, 18}, 4.2f, 0xe8402f);
    props.balloon({29, 17, -6}, 3.4f, 0xffb81f);
    props.balloon({55, 21, -40}, 2.8f, 0x1f8fe0);
    props.balloon({-35, -17, 38}, 2.2f, 0x8a4fd8);

    int seed = 0;
    for (const glm::vec4& cloud :
         {glm::vec4(-72, -5, -24, 7), glm::vec4(16, 24, -44, 7), glm::vec4(58, -14, -6, 8),
          glm::vec4(-50, -24, 0, 8), glm::vec4(-17, 25, -30, 5), glm::vec4(-22, -17, 30, 3.5f)}) {
        props.cloud(glm::vec3(cloud), cloud.w, ++seed);
    }

    const glm::vec3 back = glm::normalize(glm::vec3(0.08f, 0.33f, 1));
    scene.viewpoint =
        Viewpoint{.position = back * 125.0f, .axes = upright_axes(back), .fov = 0.62f};
    return scene;
}

}  // namespace viewer
