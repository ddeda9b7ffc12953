#include "backend/waiting.h"

#include <windows.h>

#include <algorithm>
#include <cmath>

namespace sky::backend {

Woken wait_for_event(void* event, double seconds, Wake wake) {
    const auto milliseconds = static_cast<DWORD>(std::ceil(std::clamp(seconds, 0.0, 1e6) * 1000));
    const DWORD result = wake == Wake::on_gpu
                             ? WaitForSingleObject(event, milliseconds)
                             : MsgWaitForMultipleObjectsEx(1, &event, milliseconds, QS_ALLINPUT,
                                                           MWMO_INPUTAVAILABLE);
    if (result == WAIT_FAILED)
        platform::check(HRESULT_FROM_WIN32(GetLastError()), "Waiting for the GPU");
    if (result == WAIT_TIMEOUT) return Woken::timed_out;
    return result == WAIT_OBJECT_0 ? Woken::finished : Woken::by_message;
}

Woken nap(double seconds, Wake wake) {
    constexpr DWORD high_resolution = 2;  // Refused before Windows 10 version 1803.
    HANDLE made = CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS);
    if (made == nullptr) made = CreateWaitableTimerExW(nullptr, nullptr, 0, TIMER_ALL_ACCESS);
    const std::unique_ptr<void, decltype(&CloseHandle)> timer(made, &CloseHandle);
    LARGE_INTEGER due{};
    due.QuadPart = static_cast<LONGLONG>(seconds * -1e7);
    if (!timer || SetWaitableTimer(made, &due, 0, nullptr, nullptr, FALSE) == FALSE) {
        platform::check(HRESULT_FROM_WIN32(GetLastError()), "Setting a timer");
    }
    return wait_for_event(made, 1, wake);
}

}  // namespace sky::backend
