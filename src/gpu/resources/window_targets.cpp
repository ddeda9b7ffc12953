#include "gpu/resources/window_targets.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "gpu/resources/texture.h"

namespace sky::detail {
namespace {

Size scaled(Size window, float scale) {
    const auto side = [scale](std::uint32_t length) {
        return static_cast<std::uint32_t>(
            std::clamp(std::round(static_cast<float>(length) * scale), 1.0f, 1e6f));
    };
    return {side(window.width), side(window.height)};
}

}  // namespace

Texture WindowTargets::create(DeviceState& device, const TextureDesc& desc) {
    const std::scoped_lock lock(mutex_);
    if (size_.width == 0) {
        fail(ErrorCode::invalid_argument, desc.name,
             ": it follows the window's size, but there is none yet. Call Device::set_window_size "
             "first.");
    }
    const std::shared_ptr<TextureStorage> storage =
        make_storage(device, desc, scaled(size_, desc.window_scale));
    storage->fill({});
    Texture texture = wrap_storage(storage);
    std::erase_if(followers_, [](const Follower& follower) { return follower.texture.expired(); });
    followers_.push_back({state_of(texture), desc});
    followers_.back().desc.name = texture.name();
    return texture;
}

void WindowTargets::resize(Size window) {
    if (window.width == 0 || window.height == 0) return;
    const std::scoped_lock lock(mutex_);
    if (std::exchange(size_, window) == window && settled_) return;
    settled_ = false;
    for (const Follower& follower : followers_) {
        const std::shared_ptr<TextureState> texture = follower.texture.lock();
        const Size wanted = scaled(window, follower.desc.window_scale);
        if (!texture || texture->storage()->size(0) == wanted) continue;
        const std::shared_ptr<TextureStorage> storage =
            make_storage(texture->device(), follower.desc, wanted);
        storage->fill({});
        texture->replace(storage);
    }
    settled_ = true;
}

Size WindowTargets::size() const {
    const std::scoped_lock lock(mutex_);
    return size_;
}

}  // namespace sky::detail
