#include "view/image_view.h"

#include <algorithm>

#include "texels_float.hlsl.h"
#include "texels_int.hlsl.h"
#include "texels_uint.hlsl.h"
#include "view/gestures.h"

namespace viewer {
namespace {

struct LayoutConstants {
    glm::mat4 channels{1};
    glm::vec4 channel_offset{0};
    glm::vec2 origin{0};
    glm::vec2 texels_per_pixel{1};
    float encoded = 0;
};

glm::vec2 to_vector(sky::Size size) { return {size.width, size.height}; }

sky::CompiledShader texel_shader(sky::Format format) {
    const sky::Encoding encoding = sky::format_info(format).encoding;
    if (encoding == sky::Encoding::uint) return shaders::texels_uint;
    return encoding == sky::Encoding::sint ? shaders::texels_int : shaders::texels_float;
}

/// Maps texels to colours as save_png does, and then picks the channels.
LayoutConstants channel_mapping(const sky::FormatInfo& info, sky::Content content,
                                Channels channels, float exposure) {
    glm::vec4 scale(1);
    glm::vec4 offset(0);
    for (int i = 0; i < info.channels; ++i) {
        if (info.is_integer()) scale[i] = 1.0f / 255;
        if (info.encoding == sky::Encoding::snorm) scale[i] = offset[i] = 0.5f;
    }
    scale *= glm::vec4(exposure, exposure, exposure, 1);

    const bool is_grey = info.channels == 1 && channels <= Channels::rgb;
    if (is_grey) channels = info.format == sky::Format::a8_unorm ? Channels::a : Channels::r;
    LayoutConstants layout{.channels = glm::mat4(0)};
    for (int shown = 0; shown < 3; ++shown) {
        const int source = channels <= Channels::rgb
                               ? shown
                               : static_cast<int>(channels) - static_cast<int>(Channels::r);
        layout.channels[source][shown] = scale[source];
        layout.channel_offset[shown] = offset[source];
    }
    layout.channels[3][3] = channels == Channels::rgba ? scale.a : 0;
    layout.channel_offset.a = channels == Channels::rgba ? offset.a : 1;

    const bool is_light =
        info.encoding == sky::Encoding::srgb ||
        (info.encoding == sky::Encoding::floating && content == sky::Content::color);
    layout.encoded = is_light && channels != Channels::a ? 0.0f : 1.0f;
    return layout;
}

}  // namespace

ImageView::ImageView(sky::Device& gpu, sky::Texture texture, sky::Content content,
                     const ImageChoice& choice)
    : texture_(std::move(texture)),
      content_(content),
      choice_(choice),
      pipeline_(gpu.create_pipeline(texel_shader(texture_.format()))),
      plane_level_(choice.level),
      plane_(plane_of(gpu, texture_, choice.level)) {}

void ImageView::update(const sky::Input& input, sky::Size window) {
    // The texel under the pointer stays there.
    const glm::vec2 pointer =
        glm::vec2(input.position().x, input.position().y) - to_vector(window) / 2.0f;
    const glm::vec2 held = center_ + (pointer - drag_of(input)) / extent(window);
    const float zoom = zoom_of(input);
    if (zoom != 1 || drag_of(input) != glm::vec2(0)) {
        choice_.zoom = std::clamp(choice_.zoom * zoom, least_zoom, most_zoom);
        center_ = glm::clamp(held - pointer / extent(window), 0.0f, 1.0f);
    }
    if (input.pressed(sky::Key::f)) fit();
    leaf(input);
}

void ImageView::leaf(const sky::Input& input) {
    using sky::Key;
    Level& level = choice_.level;
    if (input.pressed(Key::down)) ++level.mip;
    if (input.pressed(Key::up) && level.mip > 0) --level.mip;
    if (input.pressed(Key::right)) ++level.layer;
    if (input.pressed(Key::left) && level.layer > 0) --level.layer;

    const auto toggle = [&](Key key, Channels channels) {
        if (!input.pressed(key)) return;
        choice_.channels = choice_.channels == channels ? Channels::rgba : channels;
    };
    toggle(Key::c, Channels::rgb);
    toggle(Key::r, Channels::r);
    toggle(Key::g, Channels::g);
    toggle(Key::b, Channels::b);
    toggle(Key::a, Channels::a);
}

void ImageView::fit() {
    choice_.zoom = 1;
    center_ = glm::vec2(0.5f);
}

glm::vec2 ImageView::extent(sky::Size window) const {
    const glm::vec2 size = to_vector(texture_.size());
    const glm::vec2 fits = to_vector(window) / size;
    glm::vec2 pixels = size * (std::min(fits.x, fits.y) * choice_.zoom);
    // A single row is a ramp or a table, and would be too thin to see.
    if (size.y == 1) pixels.y = std::max(pixels.y, static_cast<float>(window.height) / 8);
    return pixels;
}

void ImageView::draw(sky::Frame& frame, float exposure) {
    Level& level = choice_.level;
    level.mip = std::min(level.mip, texture_.shape().mips - 1);
    level.layer = std::min(level.layer, layer_count(texture_.shape(), level.mip) - 1);
    if (plane_level_ != level) {
        plane_ = plane_of(frame.gpu(), texture_, level);
        plane_level_ = level;
    }
    // Texels are shown as they are, so they are drawn after any anti-aliasing.
    frame.finish_scene();
    auto pass = frame.render({.name = "texture"});

    const sky::Region region = texture_.shape().region(level.mip);
    const glm::vec2 texels(region.width, region.height);
    LayoutConstants layout =
        channel_mapping(sky::format_info(texture_.format()), content_, choice_.channels, exposure);
    layout.texels_per_pixel = texels / extent(pass.size());
    layout.origin = center_ * texels - to_vector(pass.size()) / 2.0f * layout.texels_per_pixel;
    pass.set("Layout", layout);
    pass.set("image", plane_);
    pass.draw_vertices(pipeline_, 3);
}

}  // namespace viewer
