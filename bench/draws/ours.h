#pragma once

#include <skyblue/device.h>

#include "draws/scene.h"
#include "harness/work.h"

// A scene through Skyblue, one `draw` for each object. The scene must outlive the work.
namespace bench {

WorkPtr draw_scene(sky::Device& gpu, const Scene& scene, sky::Order order,
                   Feed feed = Feed::stream);

/// Records a share of the scene on each thread, in kept order.
WorkPtr draw_scene_on_threads(sky::Device& gpu, const Scene& scene, std::uint32_t threads);

/// Replays the scene from a bundle.
WorkPtr replay_scene(sky::Device& gpu, const Scene& scene);

}  // namespace bench
