#include "effects/temporal_stage.h"

#include "effects/reprojection.h"

namespace sky::detail {
namespace {

// Direct3D rounds the far edges of a viewport down, so a negative offset loses a column or a row.
Size drawn_through_viewport(Size size, Offset offset) {
    return {size.width - (offset.x < 0 && size.width > 1 ? 1 : 0),
            size.height - (offset.y < 0 && size.height > 1 ? 1 : 0)};
}

}  // namespace

UpscaleInputs TemporalStage::complete(CommandList& list, const FrameHints& hints,
                                      bool needs_motion) {
    UpscaleInputs inputs = hints.inputs;
    const Size size = inputs.color.size();
    if (!inputs.depth) inputs.depth = inputs.color.depth_buffer();
    inputs.drawn = hints.own_jitter ? size : drawn_through_viewport(size, inputs.jitter);

    const Matrix camera = hints.camera.value_or(Matrix());
    inputs.reversed_depth = has_reversed_depth(camera);
    if (hints.camera || inputs.motion || needs_motion) {
        const Matrix before =
            hints.camera && !inputs.reset ? last_camera_.value_or(camera) : camera;
        inputs.motion = camera_motion_.apply(list, {.size = size,
                                                    .depth = inputs.depth,
                                                    .object_motion = inputs.motion,
                                                    .view_projection = camera,
                                                    .previous_view_projection = before,
                                                    .jitter = inputs.jitter});
    }
    last_camera_ = hints.camera;
    return inputs;
}

void TemporalStage::apply(CommandList& list, const FrameHints& hints, const Texture& output,
                          Upscaler* custom) {
    const UpscaleInputs inputs = complete(list, hints, custom != nullptr);
    if (custom == nullptr) {
        if (!upscaler_) upscaler_.emplace(*gpu_);
        upscaler_->upscale(list, inputs, output);
        return;
    }
    upscaler_.reset();
    fit(*gpu_, custom_output_,
        {.name = "upscaled",
         .size = output.size(),
         .format = Format::rgba16_float,
         .target = true,
         .writable = true});
    custom->upscale(list, inputs, custom_output_);
    sharpener_.apply(list, custom_output_, output, 0);
}

}  // namespace sky::detail
