#include <algorithm>

#include "base/files.h"
#include "base/parallel.h"
#include "gpu/reloader.h"
#include "gpu/resources/texture.h"
#include "gpu/textures/background_loader.h"
#include "gpu/textures/images.h"
#include "platform/assets.h"

namespace sky {
namespace {

/// A file and its options, kept for as long as it may be loaded again.
class TextureFile {
public:
    TextureFile(const Path& file, const TextureOptions& options)
        : path_(platform::find_asset(file)),
          name_(options.name.empty() ? file_name(file) : std::string(options.name)),
          content_(options.content),
          mips_(options.mips) {}

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] Image read() const { return load_image(path_, content_); }
    [[nodiscard]] std::shared_ptr<detail::TextureStorage> store(detail::DeviceState& device,
                                                                const Image& image) const {
        return detail::store_image(device, image,
                                   {.name = name_, .content = content_, .mips = mips_});
    }

private:
    Path path_;
    std::string name_;
    Content content_;
    bool mips_;
};

/// A texture that starts as `first`, and follows the file when that changes.
Texture follow_file(detail::DeviceState& device, const TextureFile& file, const Image& first) {
    Texture texture = detail::wrap_storage(file.store(device, first));
    const std::weak_ptr owner = detail::state_of(texture);
    device.reloader->add(owner, {file.path()}, [owner, file] {
        if (const auto state = owner.lock())
            state->replace(file.store(state->device(), file.read()));
        return std::vector{file.path()};
    });
    return texture;
}

Image grey_placeholder(Content content) {
    Image image({.format = content == Content::color ? Format::rgba8_srgb : Format::rgba8_unorm});
    std::ranges::fill(image.edit(), std::byte{128});
    image.edit().back() = std::byte{255};
    return image;
}

}  // namespace

Texture Device::load_texture(const Path& file, const TextureOptions& options) {
    detail::DeviceState& device = DeviceInternals::state(*this);
    const TextureFile source(file, options);
    return follow_file(device, source, source.read());
}

std::vector<Texture> Device::load_textures(std::span<const Path> files,
                                           const TextureOptions& options) {
    std::vector<Texture> textures(files.size());
    parallel_for(files.size(),
                 [&](std::size_t i) { textures[i] = load_texture(files[i], options); });
    return textures;
}

Texture Device::load_texture_async(const Path& file, const TextureOptions& options,
                                   const Image& placeholder) {
    detail::DeviceState& device = DeviceInternals::state(*this);
    const TextureFile source(file, options);
    Texture texture = follow_file(
        device, source, placeholder.empty() ? grey_placeholder(options.content) : placeholder);

    const std::weak_ptr owner = detail::state_of(texture);
    const std::weak_ptr stand_in = detail::state_of(texture)->storage();
    const auto deliver = [owner, stand_in, source](const Image& image) {
        const auto state = owner.lock();
        // If an edit of the file was reloaded meanwhile, that is newer.
        if (state && state->storage() == stand_in.lock())
            state->replace(source.store(state->device(), image));
    };
    device.background_loader->add(
        {.file = source.path(), .content = options.content, .deliver = deliver});
    return texture;
}

LoadProgress Device::load_progress() const {
    return DeviceInternals::state(*this).background_loader->progress();
}

void Device::finish_loading() { DeviceInternals::state(*this).background_loader->finish(); }

}  // namespace sky
