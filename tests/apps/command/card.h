#pragma once

#include "apps/command/process.h"

namespace test {

/// A row of squares before an orthographic camera, so that one run checks many things. Accessors 0
/// to 3 are a square's positions, indices, normals and texture coordinates.
class Card : public Model {
public:
    /// The pixels along the side of each place. A square covers the middle half of its place.
    static constexpr std::uint32_t cell = 16;

    explicit Card(std::uint32_t places);

    /// Adds a picture, with its sampler as JSON, and returns its texture's index.
    std::size_t texture(const sky::Image& image,
                        std::string_view sampler = R"({"magFilter":9728})");

    /// How a square differs from a plain one. Each text is JSON members after a comma.
    struct Square {
        std::string material{};
        std::string attributes = R"(,"NORMAL":2,"TEXCOORD_0":3)";
        std::string node{};
        float x = 0;  ///< From the middle of its place, where the square reaches from -1 to 1.
        float y = 0;
        float z = 0;
    };
    void square(std::uint32_t place, const Square& square);

    /// Writes the model, and returns its path.
    [[nodiscard]] std::string save() const { return folder_.write("card.glb", glb()); }
    /// Writes it, and returns the arguments that show it.
    [[nodiscard]] Words command(const Words& more = {}) const;

    /// The column of pixels in the middle of a place. The middle row is `cell / 2`.
    static std::uint32_t middle(std::uint32_t place) { return (place * cell) + (cell / 2); }

private:
    TempFolder folder_;
    std::uint32_t places_;
    int pictures_ = 0;
};

/// The members of an unlit material. `pbr` are those of its "pbrMetallicRoughness".
std::string unlit(std::string_view pbr);

}  // namespace test
