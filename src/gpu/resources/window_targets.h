#pragma once

#include <skyblue/texture.h>

#include <mutex>
#include <vector>

namespace sky::detail {

class DeviceState;

/// The textures whose size follows the window's. Thread-safe.
class WindowTargets {
public:
    Texture create(DeviceState& device, const TextureDesc& desc);
    void resize(Size window);
    [[nodiscard]] Size size() const;

private:
    struct Follower {
        std::weak_ptr<TextureState> texture;
        TextureDesc desc;
    };

    mutable std::mutex mutex_;
    Size size_;
    bool settled_ = true;  ///< False while a resize that failed part of the way is owed.
    std::vector<Follower> followers_;
};

}  // namespace sky::detail
