#pragma once

#include <skyblue/window.h>

namespace sky::detail {

/// Tells the current ImGui context of a window's message. It swallows only a request for the
/// pointer's shape, and only while ImGui wants a shape of its own.
MessageResult feed_imgui(const Message& message);

}  // namespace sky::detail
