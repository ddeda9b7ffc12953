#pragma once

#include <skyblue/upscaler.h>

#include <optional>

namespace sky::detail {

/// What a program has told the Antialiaser about one frame.
struct FrameHints {
    UpscaleInputs inputs;
    std::optional<Matrix> camera;
};

/// The `taa` and `upscale` modes: completes the hints, and hands them to an upscaler.
class TemporalStage {
public:
    explicit TemporalStage(Device& gpu) : gpu_(&gpu), camera_motion_(gpu) {}

    /// `custom` may be null.
    void apply(CommandList& list, const FrameHints& hints, const Texture& output, Upscaler* custom);

private:
    UpscaleInputs complete(CommandList& list, const FrameHints& hints, bool needs_motion);

    Device* gpu_;
    CameraMotion camera_motion_;
    Pipeline copy_;
    std::optional<TemporalUpscaler> upscaler_;
    std::optional<Matrix> last_camera_;
    Texture custom_output_;
};

}  // namespace sky::detail
