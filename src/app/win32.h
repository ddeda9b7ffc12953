#pragma once

#include <windows.h>

#include <source_location>
#include <string_view>

#include "platform/hresult.h"

namespace sky::detail {

/// Throws the thread's last error unless the call `succeeded`.
inline void check_win32(bool succeeded, std::string_view call,
                        const std::source_location& where = std::source_location::current()) {
    if (!succeeded) platform::throw_result(HRESULT_FROM_WIN32(GetLastError()), call, {}, where);
}

/// The pointer or handle that a message's parameter holds.
template <class Pointer, class Parameter>
Pointer as_pointer(Parameter parameter) {
    return reinterpret_cast<Pointer>(parameter);
}

}  // namespace sky::detail
