#include "app/waiting.h"

#include <skyblue/clock.h>
#include <skyblue/window.h>

#include <algorithm>
#include <cmath>

#include "app/win32.h"

namespace sky {
namespace {

DWORD to_milliseconds(double seconds) {
    return static_cast<DWORD>(std::clamp(std::ceil(seconds * 1000), 0.0, double{INFINITE - 1}));
}

// Returns false for a message, even one that an earlier peek has seen and left in the queue.
bool wait_with_messages(std::span<const HANDLE> handles, DWORD milliseconds) {
    const auto count = static_cast<DWORD>(handles.size());
    const DWORD result = MsgWaitForMultipleObjectsEx(count, handles.data(), milliseconds,
                                                     QS_ALLINPUT, MWMO_INPUTAVAILABLE);
    detail::check_win32(result != WAIT_FAILED, "MsgWaitForMultipleObjectsEx");
    return result != WAIT_OBJECT_0 + count;
}

}  // namespace

TickSource TickSource::system() {
    LARGE_INTEGER frequency{};
    QueryPerformanceFrequency(&frequency);
    const auto now = []() -> std::int64_t {
        LARGE_INTEGER count{};
        QueryPerformanceCounter(&count);
        return count.QuadPart;
    };
    return {.now = now, .per_second = frequency.QuadPart};
}

void wait_for_message(std::optional<double> seconds) {
    wait_with_messages({}, seconds ? to_milliseconds(*seconds) : INFINITE);
}

namespace detail {

bool wait_unless_message(void* handle, double seconds) {
    return wait_with_messages({&handle, 1}, to_milliseconds(seconds));
}

void wait_for_handle(void* handle, double seconds) {
    check_win32(WaitForSingleObject(handle, to_milliseconds(seconds)) != WAIT_FAILED,
                "WaitForSingleObject");
}

std::shared_ptr<void> create_timer() {
    HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION,
                                          TIMER_ALL_ACCESS);
    // Windows 10 before 1803 refuses the flag.
    if (timer == nullptr) timer = CreateWaitableTimerExW(nullptr, nullptr, 0, TIMER_ALL_ACCESS);
    check_win32(timer != nullptr, "CreateWaitableTimerExW");
    return {timer, CloseHandle};
}

bool sleep_unless_message(void* timer, double seconds) {
    LARGE_INTEGER due{};
    due.QuadPart = -std::llround(std::ceil(seconds * 1e7));  // Relative, in steps of 100 ns.
    check_win32(SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE) != FALSE,
                "SetWaitableTimer");
    return wait_with_messages({&timer, 1}, INFINITE);
}

}  // namespace detail
}  // namespace sky
