#pragma once

#include <source_location>
#include <string>
#include <string_view>

namespace sky::platform {

/// HRESULT, without the Windows headers.
using Result = long;

/// The code's name and meaning: "E_OUTOFMEMORY (there is not enough memory)".
std::string describe(Result result);

/// Throws the Error that fits a failure: `device_lost`, `out_of_memory` or `system`.
[[noreturn]] void throw_result(Result result, std::string_view call, std::string_view object,
                               const std::source_location& where);

/// Throws unless `result` is a success. `object` names what the call was for.
inline void check(Result result, std::string_view call, std::string_view object = {},
                  const std::source_location& where = std::source_location::current()) {
    if (result < 0) throw_result(result, call, object, where);
}

}  // namespace sky::platform
