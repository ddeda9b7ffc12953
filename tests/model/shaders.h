#pragma once

#include <array>

#include "model/model.h"

namespace model {

inline constexpr Word group_size = 32;

/// The cbuffer Job of the kernels.
struct Job {
    Word first = 0;
    Word count = 0;
    Word salt = 0;
};

/// The cbuffer Canvas of the painters.
struct Canvas {
    Word width = 0;
    Word height = 0;
    Word salt = 0;
};

/// The pipelines of all programs, for each kind of `source`.
class Shaders {
public:
    explicit Shaders(sky::Device& gpu);

    /// `target[i] = target[i] * 3 + fetch(i) + salt` for `count` words from `first`. To an append
    /// buffer it appends `fetch(i) + salt`, in order.
    [[nodiscard]] const sky::Pipeline& kernel(Kind source, Kind target) const;
    /// The same with a raw source that it reads through an RW binding. Within a list, Vulkan's
    /// validation misses a UAV barrier between two writes, but not one before such a read.
    [[nodiscard]] const sky::Pipeline& rw_kernel(Kind target) const;

    /// With `key = vertex + object`, a point writes `fetch(key) + vertex * 5 + salt` to the texel
    /// `key % (width * height)`. The object travels in a vertex stream or in a cbuffer.
    [[nodiscard]] const sky::Pipeline& painter(Kind source, bool object_cbuffer) const;

private:
    std::array<std::array<sky::Pipeline, 4>, 3> kernels_;
    std::array<sky::Pipeline, 4> rw_kernels_;
    std::array<std::array<sky::Pipeline, 2>, 3> painters_;
};

}  // namespace model
