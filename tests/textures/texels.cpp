#include "textures/texels.h"

#include <cmath>
#include <random>

#include "base/text.h"
#include "image/bytes.h"
#include "image/unpack.h"

namespace test {

sky::Image repeated(const sky::Shape& shape, std::initializer_list<std::uint8_t> texel) {
    sky::Image image(shape);
    std::byte* bytes = image.edit().data();
    for (std::size_t i = 0; i < shape.total_bytes(); ++i) {
        bytes[i] = std::byte{texel.begin()[i % texel.size()]};
    }
    return image;
}

sky::Image random_image(const sky::Shape& shape) {
    sky::Image image(shape);
    std::byte* bytes = image.edit().data();
    std::mt19937 random(shape.width);
    if (shape.format == sky::Format::rgba32_float || shape.format == sky::Format::rgb32_float) {
        for (std::size_t i = 0; i < shape.total_bytes(); i += sizeof(float)) {
            sky::store_bytes(bytes + i, static_cast<float>(random() % 1000) / 999);
        }
    } else {
        for (std::size_t i = 0; i < shape.total_bytes(); ++i)
            bytes[i] = static_cast<std::byte>(random());
    }
    return image;
}

std::vector<Light> light_of(const sky::Image& image, std::uint32_t mip, std::uint32_t layer) {
    const sky::FormatInfo& info = format_info(image.shape().format);
    std::vector<sky::Rgba32f> stored(image.shape().bytes(mip) / info.bytes);
    sky::unpack_texels(info.format, image.texels(mip, layer).data(), stored);
    const auto decode = [&](double value) {
        if (info.encoding != sky::Encoding::srgb) return value;
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    std::vector<Light> light;
    light.reserve(stored.size());
    for (const auto& [r, g, b, a] : stored) light.push_back({decode(r), decode(g), decode(b), a});
    return light;
}

sky::Rgba8 first_pixel(const sky::Texture& texture, std::uint32_t mip, std::uint32_t layer) {
    return gpu().read(texture.mip(mip).layer(layer)).pixel(0, 0);
}

std::array<float, 4> sample(const std::string& expression, sky::Bindings bindings,
                            std::string_view sampler) {
    const sky::Pipeline kernel = gpu().create_pipeline(
        sky::concat("Texture2D source; RWTexture2D<float4> result; float4 at;", sampler, ";",
                    "[numthreads(1, 1, 1)] void cs() { result[uint2(0, 0)] = ", expression, "; }"));
    const sky::Texture result = gpu().create_texture(
        {.size = {1, 1}, .format = sky::Format::rgba32_float, .writable = true});
    sky::CommandList list = gpu().record();
    list.dispatch(sky::Material(kernel, bindings), sky::groups(1), {{"result", result}});
    gpu().submit(list);
    return sky::load_bytes<sky::Rgba32f>(gpu().read(result).texels().data());
}

}  // namespace test
