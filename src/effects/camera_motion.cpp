#include <skyblue/upscaler.h>

#include "camera_motion.hlsl.h"
#include "effects/fullscreen.h"
#include "effects/reprojection.h"

namespace sky {

Texture CameraMotion::apply(CommandList& list, const Inputs& inputs) {
    struct Camera {
        Matrix reprojection;
        Size size;
        Offset jitter;
        std::uint32_t has_depth;
        std::uint32_t has_object_motion;
    };
    const Camera camera{.reprojection = detail::reprojection(inputs.view_projection,
                                                             inputs.previous_view_projection),
                        .size = inputs.size,
                        .jitter = inputs.jitter,
                        .has_depth = static_cast<bool>(inputs.depth),
                        .has_object_motion = static_cast<bool>(inputs.object_motion)};
    detail::fit(*gpu_, zero_, {.name = "no input", .size = {1, 1}});
    detail::fit(
        *gpu_, motion_,
        {.name = "motion", .size = inputs.size, .format = Format::rg16_float, .target = true});
    const auto given = [&](std::string_view role, const Texture& texture) {
        return detail::optional_picture(role, texture, inputs.size, zero_);
    };
    detail::draw_fullscreen(list, "camera motion", motion_,
                            detail::made_once(*gpu_, pipeline_, shaders::camera_motion),
                            {{"depth", given("The scene's depth", inputs.depth)},
                             {"object_motion", given("The scene's motion", inputs.object_motion)},
                             {"Camera", camera}});
    return motion_;
}

}  // namespace sky
