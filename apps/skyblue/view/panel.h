#pragma once

#include "view/viewer.h"

namespace viewer {

/// Shows the controls for what is on the stage. Returns true if the user asks for a screenshot.
bool show_panel(Stage& stage, sky::Runtime& runtime);

/// Shows how far a load has got, in the middle of the window.
void show_progress(const Load& load);

}  // namespace viewer
