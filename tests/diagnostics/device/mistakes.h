#pragma once

#include <initializer_list>

#include "gpu/scene.h"

namespace test {

/// A scene in which a test makes mistakes.
struct Mistakes : Scene {
    /// Checks that `mistake` throws this code with all of `parts` in its message, and that the same
    /// list then still draws.
    void refused(sky::ErrorCode code, std::initializer_list<std::string_view> parts,
                 const std::function<void()>& mistake) {
        const std::string message = error_of(code, mistake);
        for (const std::string_view part : parts) check_contains(message, part);

        begin().draw(quad, plain, Box{.place = {0, 0, 8, 16}, .color = {0, 1, 0, 1}});
        const sky::Image image = picture();
        check_pixel(image, 4, 8, green);
        check_pixel(image, 12, 8, black);
    }

    [[nodiscard]] sky::Pipeline kernel(std::string_view hlsl) const {
        return gpu.create_pipeline(hlsl, {.name = "kernel"});
    }

    sky::Pipeline plain = boxes({.name = "plain"});
    sky::Pipeline textured = boxes({.name = "crate"}, textured_pixel_shader);
};

}  // namespace test
