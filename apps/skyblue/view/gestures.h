#pragma once

#include <skyblue/input.h>

#include "scene/math.h"

namespace viewer {

/// How far the pointer has moved with a button held, in pixels.
inline glm::vec2 drag_of(const sky::Input& input) {
    // In the frame of a press, the motion may be the pointer's way to the window.
    for (const sky::Button button : {sky::Button::left, sky::Button::right, sky::Button::middle}) {
        if (input.down(button) && !input.pressed(button))
            return {input.motion().x, input.motion().y};
    }
    return glm::vec2(0);
}

/// How much larger the wheel, or the + and - keys, ask things to be.
inline float zoom_of(const sky::Input& input) {
    float steps = input.wheel();
    if (input.pressed(sky::Key::plus) || input.pressed(sky::Key::pad_add)) ++steps;
    if (input.pressed(sky::Key::minus) || input.pressed(sky::Key::pad_subtract)) --steps;
    return std::exp2(steps / 4);
}

}  // namespace viewer
