#include "base/files.h"
#include "gpu/resources/texture.h"
#include "gpu/textures/mips.h"
#include "platform/assets.h"

namespace sky {

Texture Device::create_texture(const Image& image, const TextureOptions& options) {
    detail::DeviceState& device = DeviceInternals::state(*this);
    backend::TextureDesc desc{.name = options.name.empty() ? "texture" : options.name,
                              .shape = image.shape()};
    if (options.mips && desc.shape.mips < desc.shape.full_mips() &&
        device.support(desc.shape.format).target) {
        desc.shape.mips = desc.shape.full_mips();
        detail::allow_mip_generation(device, desc);
    }
    const auto storage = std::make_shared<detail::TextureStorage>(device, desc);
    storage->fill(image);
    return detail::wrap_storage(storage);
}

Texture Device::load_texture(const Path& file, const TextureOptions& options) {
    const std::string name = options.name.empty() ? file_name(file) : std::string(options.name);
    return create_texture(load_image(platform::find_asset(file), options.content),
                          {name, options.content, options.mips});
}

}  // namespace sky
