#include "platform/hresult.h"

#include <windows.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <system_error>

#include "base/files.h"
#include "base/text.h"
#include "platform/unicode.h"

namespace sky::platform {
namespace {

struct KnownResult {
    Result result;
    std::string_view name;
    std::string_view meaning;
    ErrorCode code = ErrorCode::system;
};

constexpr auto known_results = std::to_array<KnownResult>({
    {E_FAIL, "E_FAIL", "an unspecified failure"},
    {E_INVALIDARG, "E_INVALIDARG", "an argument is invalid; the debug layer can say which"},
    {E_NOTIMPL, "E_NOTIMPL", "this system does not implement the call"},
    {E_NOINTERFACE, "E_NOINTERFACE", "this version of Windows lacks the interface"},
    {E_ACCESSDENIED, "E_ACCESSDENIED", "access is denied, or the window has a swap chain already"},
    {E_OUTOFMEMORY, "E_OUTOFMEMORY", "there is not enough memory", ErrorCode::out_of_memory},
    {DXGI_ERROR_INVALID_CALL, "DXGI_ERROR_INVALID_CALL", "the call is invalid in this state"},
    {DXGI_ERROR_NOT_FOUND, "DXGI_ERROR_NOT_FOUND", "there is no such item"},
    {DXGI_ERROR_UNSUPPORTED, "DXGI_ERROR_UNSUPPORTED", "the adapter or driver does not support it"},
    {DXGI_ERROR_NOT_CURRENTLY_AVAILABLE, "DXGI_ERROR_NOT_CURRENTLY_AVAILABLE",
     "it is not available at the moment"},
    {DXGI_ERROR_SDK_COMPONENT_MISSING, "DXGI_ERROR_SDK_COMPONENT_MISSING",
     "the Graphics Tools feature of Windows is not installed"},
    {DXGI_ERROR_DEVICE_REMOVED, "DXGI_ERROR_DEVICE_REMOVED",
     "the GPU was removed or its driver was replaced", ErrorCode::device_lost},
    {DXGI_ERROR_DEVICE_HUNG, "DXGI_ERROR_DEVICE_HUNG", "the GPU hung on this program's commands",
     ErrorCode::device_lost},
    {DXGI_ERROR_DEVICE_RESET, "DXGI_ERROR_DEVICE_RESET", "the GPU was reset",
     ErrorCode::device_lost},
    {DXGI_ERROR_DRIVER_INTERNAL_ERROR, "DXGI_ERROR_DRIVER_INTERNAL_ERROR", "the driver failed",
     ErrorCode::device_lost},
});

const KnownResult* find_known(Result result) {
    const auto known = std::ranges::find(known_results, result, &KnownResult::result);
    return known == known_results.end() ? nullptr : &*known;
}

}  // namespace

std::string describe(Result result) {
    if (const KnownResult* known = find_known(result)) {
        return concat(known->name, " (", known->meaning, ")");
    }
    std::array<char, 16> number{};
    std::snprintf(number.data(), number.size(), "0x%08lX", static_cast<unsigned long>(result));
    return concat(number.data(), " (", from_local_text(std::system_category().message(result)),
                  ")");
}

void throw_result(Result result, std::string_view call, std::string_view object,
                  const std::source_location& where) {
    const KnownResult* known = find_known(result);
    fail(known ? known->code : ErrorCode::system, object, object.empty() ? "" : ": ", call,
         " failed with ", describe(result), ", at ", file_name(where.file_name()), ":",
         where.line(), ".");
}

}  // namespace sky::platform
