#include "harness/child_process.h"

#include <windows.h>

#include <array>
#include <memory>

#include "platform/hresult.h"
#include "platform/unicode.h"

namespace bench {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

void check_call(BOOL succeeded, std::string_view call) {
    if (succeeded == FALSE) sky::platform::check(HRESULT_FROM_WIN32(GetLastError()), call);
}

std::wstring own_path() {
    constexpr DWORD longest_path = 32768;
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    return path;
}

OwnedHandle start_self(const std::string& arguments, HANDLE output) {
    STARTUPINFOW startup{.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdOutput = output,
                         .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION process{};
    std::wstring command = L"bench " + sky::platform::to_wide(arguments);
    check_call(CreateProcessW(own_path().c_str(), command.data(), nullptr, nullptr, TRUE, 0,
                              nullptr, nullptr, &startup, &process),
               "CreateProcess");
    CloseHandle(process.hThread);
    return {process.hProcess, CloseHandle};
}

}  // namespace

std::optional<std::string> run_self(const std::string& arguments) {
    constexpr DWORD patience_ms = 30'000;
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    check_call(CreatePipe(&read_end, &write_end, &inherited, 0), "CreatePipe");
    const OwnedHandle reader(read_end, CloseHandle);
    const OwnedHandle process = start_self(arguments, OwnedHandle(write_end, CloseHandle).get());
    if (WaitForSingleObject(process.get(), patience_ms) != WAIT_OBJECT_0) {
        TerminateProcess(process.get(), 1);
        return std::nullopt;
    }
    DWORD exit_code = 0;
    check_call(GetExitCodeProcess(process.get(), &exit_code), "GetExitCodeProcess");
    std::array<char, 256> text{};
    DWORD length = 0;
    if (exit_code != 0 || PeekNamedPipe(read_end, text.data(), DWORD{text.size()}, &length, nullptr,
                                        nullptr) == FALSE)
        return std::nullopt;
    return std::string(text.data(), length);
}

}  // namespace bench
