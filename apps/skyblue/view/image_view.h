#pragma once

#include <skyblue/frame.h>
#include <skyblue/input.h>

#include <array>

#include "scene/math.h"
#include "view/levels.h"

namespace viewer {

/// What is shown of a texel. A single channel is shown as grey.
enum class Channels : std::uint8_t { rgba, rgb, r, g, b, a };
inline constexpr std::array channel_names{"rgba", "rgb", "r", "g", "b", "a"};

inline constexpr float least_zoom = 1.0f / 64;
inline constexpr float most_zoom = 4096;

/// What is shown of a texture.
struct ImageChoice {
    Level level{};
    Channels channels = Channels::rgba;
    float zoom = 1;  ///< 1 fits the window.
};

/// A texture, to zoom into and to leaf through.
class ImageView {
public:
    ImageView(sky::Device& gpu, sky::Texture texture, sky::Content content,
              const ImageChoice& choice);

    void update(const sky::Input& input, sky::Size window);
    /// `exposure` multiplies the colour.
    void draw(sky::Frame& frame, float exposure);

    [[nodiscard]] const sky::Texture& texture() const { return texture_; }
    /// A level or layer past the last is taken as the last.
    [[nodiscard]] ImageChoice& choice() { return choice_; }
    void fit();

private:
    void leaf(const sky::Input& input);
    /// The size of the whole texture on the screen, in pixels.
    [[nodiscard]] glm::vec2 extent(sky::Size window) const;

    sky::Texture texture_;
    sky::Content content_;
    ImageChoice choice_;
    glm::vec2 center_{0.5f};  ///< The texture coordinates in the middle of the window.
    sky::Pipeline pipeline_;
    Level plane_level_;
    sky::TextureView plane_;
};

}  // namespace viewer
