#pragma once

#include "backend/device.h"

namespace sky::backend {

/// It is `finished` if the event was set.
Woken wait_for_event(void* event, double seconds, Wake wake);

/// Sleeps for a time that may be shorter than the system's timer period of 15.6 ms.
Woken nap(double seconds, Wake wake);

}  // namespace sky::backend
