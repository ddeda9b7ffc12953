#pragma once

#include <memory>

// Waits that leave a thread's windows able to answer.
namespace sky::detail {

/// Waits for a handle, or for `seconds` at most. Returns false if a window message came first.
bool wait_unless_message(void* handle, double seconds);

/// Waits for a handle, or for `seconds` at most.
void wait_for_handle(void* handle, double seconds);

/// The finest waitable timer that the system has.
std::shared_ptr<void> create_timer();

/// Sleeps on such a timer. Returns false if a window message came first.
bool sleep_unless_message(void* timer, double seconds);

}  // namespace sky::detail
