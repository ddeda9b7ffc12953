#include "effects/temporal_stage.h"

#include "copy.hlsl.h"
#include "effects/fullscreen.h"
#include "effects/reprojection.h"

namespace sky::detail {

UpscaleInputs TemporalStage::complete(CommandList& list, const FrameHints& hints,
                                      bool needs_motion) {
    UpscaleInputs inputs = hints.inputs;
    const Size size = inputs.color.size();
    if (!inputs.depth) inputs.depth = inputs.color.depth_buffer();
    inputs.first_drawn = {inputs.jitter.x > 0.5f, inputs.jitter.y > 0.5f};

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
    draw_fullscreen(list, "copy", output, made_once(*gpu_, copy_, shaders::copy),
                    {{"source", custom_output_}});
}

}  // namespace sky::detail
