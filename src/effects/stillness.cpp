#include "effects/stillness.h"

#include <algorithm>

#include "effects/fullscreen.h"
#include "stillness.hlsl.h"

namespace sky::detail {
namespace {

constexpr std::uint32_t longest_cycle = 32;

}  // namespace

void Stillness::reset() noexcept {
    jitters_.clear();
    ++epoch_;
}

// A sequence that does not repeat in time starts afresh, and never counts as still.
std::uint32_t Stillness::slot_of(Offset jitter) {
    const auto found = std::ranges::find(jitters_, jitter);
    if (found != jitters_.end()) return static_cast<std::uint32_t>(found - jitters_.begin());
    if (jitters_.size() == longest_cycle) reset();
    jitters_.push_back(jitter);
    return static_cast<std::uint32_t>(jitters_.size() - 1);
}

const Texture& Stillness::update(CommandList& list, const Texture& color, Offset jitter) {
    const Size tiles{(color.size().width + tile_size - 1) / tile_size,
                     (color.size().height + tile_size - 1) / tile_size};
    const std::uint32_t tile_count = tiles.width * tiles.height;
    fit(*gpu_, ages_,
        {.name = "stillness", .size = tiles, .format = Format::r32_float, .writable = true});
    const std::size_t hash_count = std::size_t{tile_count} * longest_cycle;
    if (!hashes_ || hashes_.count() != hash_count) {
        hashes_ =
            gpu_->create_buffer({.name = "tile hashes", .count = hash_count, .writable = true});
    }
    const std::uint32_t first_hash = slot_of(jitter) * tile_count;
    list.dispatch(made_once(*gpu_, pipeline_, shaders::stillness), threads(tiles),
                  {{"color", color},
                   {"hashes", hashes_},
                   {"ages", ages_},
                   {"tiles", tiles},
                   {"first_hash", first_hash},
                   {"seed", epoch_}});
    return ages_;
}

}  // namespace sky::detail
