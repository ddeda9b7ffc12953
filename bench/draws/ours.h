#pragma once

#include <skyblue/device.h>

#include "draws/scene.h"
#include "harness/work.h"

// A scene through Skyblue, one `draw` for each object. The scene must outlive the work.
namespace bench {

/// Describes one of the scene's pipelines, for `scene_hlsl`.
sky::PipelineDesc scene_pipeline(const Scene& scene, std::uint32_t index, Feed feed);

WorkPtr draw_scene(sky::Device& gpu, const Scene& scene, sky::Order order,
                   Feed feed = Feed::stream);

/// With no materials: Pass::set gives each object its texture or, with Feed::cbuffer, its data.
WorkPtr draw_scene_with_set(sky::Device& gpu, const Scene& scene, Feed feed);

/// Records a share of the scene on each thread, in kept order.
WorkPtr draw_scene_on_threads(sky::Device& gpu, const Scene& scene, std::uint32_t threads);

/// Replays the scene from a bundle.
WorkPtr replay_scene(sky::Device& gpu, const Scene& scene);

}  // namespace bench
