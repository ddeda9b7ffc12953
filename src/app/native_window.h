#pragma once

#include <skyblue/size.h>

#include <optional>

// Questions about any HWND, ours or another toolkit's.
namespace sky::detail {

bool is_window(void* window);

/// The client area, cut to the largest texture. None while it is empty or minimised.
std::optional<Size> client_size(void* window);

/// False if it is hidden, empty, minimised or on another virtual desktop.
bool is_on_screen(void* window);

/// The HMONITOR that shows most of it.
void* monitor_of(void* window);

}  // namespace sky::detail
