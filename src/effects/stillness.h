#pragma once

#include <skyblue/device.h>

#include <cstdint>
#include <vector>

namespace sky::detail {

/// Finds the parts of a jittered scene that stand still. See stillness.hlsl.
class Stillness {
public:
    /// The side of a tile, in pixels.
    static constexpr std::uint32_t tile_size = 4;

    explicit Stillness(Device& gpu) noexcept : gpu_(&gpu) {}

    /// Makes every tile count as changed.
    void reset() noexcept;

    /// Takes a frame, and returns how many frames each tile has been still for.
    const Texture& update(CommandList& list, const Texture& color, Offset jitter);

    /// The number of different jitters that have come.
    [[nodiscard]] std::size_t cycle() const noexcept { return jitters_.size(); }

private:
    std::uint32_t slot_of(Offset jitter);

    Device* gpu_;
    Pipeline pipeline_;
    Buffer hashes_;
    Texture ages_;
    std::vector<Offset> jitters_;
    std::uint32_t epoch_ = 0;  ///< Seeds the hashes, so that a reset need not clear them.
};

}  // namespace sky::detail
