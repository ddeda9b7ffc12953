#include "apps/command/process.h"

#include <windows.h>

#include "base/files.h"
#include "platform/assets.h"
#include "platform/unicode.h"

namespace test {
namespace {

using sky::platform::to_wide;

HANDLE inheritable_file(const std::string& path) {
    SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
    return CreateFileW(to_wide(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited,
                       CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
}

std::string read_text(const std::string& path) {
    const std::vector<std::byte> bytes = sky::read_file(path, std::size_t{1} << 24);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

Outcome skyblue(Words arguments) {
    const sky::DeviceDesc device = device_desc();
    arguments.insert(arguments.begin(), {sky::platform::find_asset("skyblue.exe").utf8(), "--api",
                                         std::string(to_string(device.api))});
    std::wstring line;
    for (const std::string& argument : arguments) line += to_wide(concat("\"", argument, "\" "));

    const TempFolder folder;
    STARTUPINFOW startup{.cb = sizeof(startup),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdOutput = inheritable_file(folder.path("output")),
                         .hStdError = inheritable_file(folder.path("errors"))};
    PROCESS_INFORMATION process{};
    REQUIRE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                           &startup, &process) != FALSE);
    constexpr DWORD patience = 240'000;
    if (WaitForSingleObject(process.hProcess, patience) != WAIT_OBJECT_0) {
        TerminateProcess(process.hProcess, WAIT_TIMEOUT);
    }
    DWORD code = 0;
    GetExitCodeProcess(process.hProcess, &code);
    for (HANDLE handle :
         {process.hProcess, process.hThread, startup.hStdOutput, startup.hStdError}) {
        CloseHandle(handle);
    }
    return {static_cast<int>(code), read_text(folder.path("output")),
            read_text(folder.path("errors"))};
}

sky::Image picture_of(Words arguments, Outcome* outcome) {
    const TempFolder folder;
    arguments.insert(arguments.end(), {"--out", folder.path("out.png")});
    const Outcome result = skyblue(std::move(arguments));
    REQUIRE_MESSAGE(result.code == 0, result.errors);
    if (result.errors.find("referee: ") != std::string::npos) {
        check_contains(result.errors, "referee: 0 findings");
    }
    if (outcome != nullptr) *outcome = result;
    return sky::load_image(folder.path("out.png"));
}

void check_fails(const Words& arguments, int code, std::string_view cause) {
    const Outcome outcome = skyblue(arguments);
    CHECK(outcome.code == code);
    check_contains(outcome.errors, cause);
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value)
    : name_(std::move(name)) {
    SetEnvironmentVariableA(name_.c_str(), value.c_str());
}

ScopedVariable::~ScopedVariable() { SetEnvironmentVariableA(name_.c_str(), nullptr); }

}  // namespace test
