#pragma once

#include <skyblue/device.h>

namespace sky {

/// Resolves a supersampled picture: the mean of each 2x2 pixels, in linear light.
class Ssaa {
public:
    /// `gpu` must outlive it.
    explicit Ssaa(Device& gpu) noexcept : gpu_(&gpu) {}

    /// Records the pass. `source` is twice as wide and as high as `target`.
    void apply(CommandList& list, const Texture& source, const Texture& target);

private:
    Device* gpu_;
    Pipeline pipeline_;
};

}  // namespace sky
