// The self-test. Run it beside referee's d3d12.dll; it exits with 0 if every case behaves.
// An argument limits it to the cases of that rule.
#include <cstdio>
#include <fstream>
#include <thread>

#include "cases.h"

namespace {

std::string log_path;
int failures;

std::vector<std::string> new_findings() {
    static size_t seen;
    std::vector<std::string> lines;
    std::ifstream log(log_path);
    size_t number = 0;
    for (std::string line; std::getline(log, line); ++number)
        if (number >= seen) lines.push_back(line);
    seen = number;
    return lines;
}

void verdict(bool passed, const std::string& name) {
    printf("%s %s\n", passed ? "ok  " : "FAIL", name.c_str());
    fflush(stdout);
    failures += !passed;
}

std::vector<std::string> findings_of(ID3D12Device* device, const Case& test, bool wrong) {
    {
        Scene scene(device);
        test.run(scene, wrong);
        scene.flush();
    }
    return new_findings();
}

void run_case(ID3D12Device* device, const Case& test) {
    bool silent = findings_of(device, test, false).empty();
    auto findings = findings_of(device, test, true);
    bool caught = !findings.empty();
    for (auto& line : findings)
        caught &= line.starts_with(std::string("referee: ") + test.rule + " ") &&
                  line.find(test.text) !=
                      std::basic_string<char, std::char_traits<char>, std::allocator<char>>::npos;
    verdict(silent && caught, std::string(test.rule) + ": " + test.name +
                                  (silent ? "" : " (false alarm)") +
                                  (caught ? "" : " (missed or misnamed)"));
}

void test_folding(ID3D12Device* device) {
    Case repeated{"", "", [](Scene& s, bool) {
                      for (int i = 0; i < 5; ++i) s.draw(Part::scissor), s.flush();
                  }};
    verdict(findings_of(device, repeated, true).size() == 1, "repeats are folded");
}

void test_threads(ID3D12Device* device) {
    auto work = [device] {
        Scene s(device);
        for (int frame = 0; frame < 100; ++frame) {
            auto texture = s.texture(STATE(COPY_DEST));
            s.upload_to(s, texture),
                s.barrier(texture, STATE(COPY_DEST), STATE(PIXEL_SHADER_RESOURCE));
            s.sample(texture), s.draw(), s.submit(), s.wait();
            s.drop(texture), s.allocator->Reset(), s.reopen();
        }
    };
    {
        std::jthread threads[] = {std::jthread(work), std::jthread(work), std::jthread(work),
                                  std::jthread(work)};
    }
    verdict(new_findings().empty(), "four threads at once");
}

// Whether a clear reaches the texture.
bool clear_takes_effect(ID3D12Device* device) {
    Scene s(device);
    s.barrier(s.target, STATE(RENDER_TARGET), STATE(COPY_DEST)), s.upload_to(s, s.target);
    s.barrier(s.target, STATE(COPY_DEST), STATE(RENDER_TARGET)), s.clear();
    s.barrier(s.target, STATE(RENDER_TARGET), STATE(COPY_SOURCE));
    auto readback = s.buffer(STATE(COPY_DEST), D3D12_HEAP_TYPE_READBACK);
    D3D12_TEXTURE_COPY_LOCATION source{s.target.Get()};
    D3D12_TEXTURE_COPY_LOCATION dest{readback.Get(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
    dest.PlacedFootprint = {0, {FORMAT(R8G8B8A8_UNORM), 16, 16, 1, 256}};
    s.list->CopyTextureRegion(&dest, 0, 0, 0, &source, nullptr), s.flush();
    UINT* texel = nullptr;
    MUST(readback->Map(0, nullptr, reinterpret_cast<void**>(&texel)));
    return *texel == 0xffffffff;
}

void child_for_null_mode() {
    ComPtr<ID3D12Device> device;
    MUST(create_device(device));
    must(!clear_takes_effect(device.Get()), "a clear does nothing");
    Scene s(device.Get());
    s.draw(Part::root), s.flush();
}

void child_for_removal() {
    ComPtr<ID3D12Device> device;
    ComPtr<ID3D12Device> second;
    MUST(create_device(device));
    {
        Scene s(device.Get());
        auto chain = s.make_swap_chain();
        HANDLE early = CreateEventW(nullptr, FALSE, FALSE, nullptr);
        HANDLE late = CreateEventW(nullptr, FALSE, FALSE, nullptr);
        s.fence->SetEventOnCompletion(1000, early);
        s.draw(), s.submit(), s.reopen();
        MUST(chain->Present(0, 0));
        MUST(device->GetDeviceRemovedReason());
        s.draw(), s.submit();
        s.fence->SetEventOnCompletion(2000, late);
        must(device->GetDeviceRemovedReason() == DXGI_ERROR_DEVICE_REMOVED, "the reason is set");
        must(s.fence->GetCompletedValue() == UINT64_MAX, "fences jump to the end");
        must(WaitForSingleObject(early, 0) == WAIT_OBJECT_0 &&
                 WaitForSingleObject(late, 0) == WAIT_OBJECT_0,
             "events fire");
        must(!s.texture(STATE(COMMON)), "creation fails");
        must(chain->Present(0, 0) == DXGI_ERROR_DEVICE_REMOVED, "Present fails");
        device.Reset();
        must(create_device(second) == DXGI_ERROR_DEVICE_REMOVED,
             "no new device while the old one has children");
    }
    MUST(create_device(second));
    must(clear_takes_effect(second.Get()), "the new device works");
}

// The modes are read once in a process, so each is tried in a child.
void test_mode(const char* variable, const char* value, const char* argument) {
    char path[MAX_PATH];
    GetModuleFileNameA(nullptr, path, MAX_PATH);
    std::string command = std::string("selftest ") + argument;
    STARTUPINFOA startup{sizeof startup};
    PROCESS_INFORMATION child;
    DWORD code = 1;
    SetEnvironmentVariableA(variable, value);
    if (CreateProcessA(path, command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                       &child)) {
        if (WaitForSingleObject(child.hProcess, 60000) != WAIT_OBJECT_0)
            TerminateProcess(child.hProcess, 1);
        GetExitCodeProcess(child.hProcess, &code);
    }
    SetEnvironmentVariableA(variable, nullptr);
    auto lines = new_findings();
    verdict(code == 0 && lines.size() == 1 && lines[0].starts_with("referee: 0 findings, "),
            std::string(variable) + "=" + value);
}

}  // namespace

int main(int argc, char** argv) {
    std::string only = argc > 1 ? argv[1] : "";
    if (only == "--null-child") return child_for_null_mode(), 0;
    if (only == "--removal-child") return child_for_removal(), 0;

    char folder[MAX_PATH];
    GetTempPathA(MAX_PATH, folder);
    char file[MAX_PATH];
    GetTempFileNameA(folder, "ref", 0, file);
    log_path = file;
    SetEnvironmentVariableA("REFEREE_LOG", log_path.c_str());

    ComPtr<ID3D12Device> device;
    MUST(create_device(device));
    for (const Case& test : all_cases())
        if (only.empty() || only == test.rule) run_case(device.Get(), test);
    if (only.empty()) {
        verdict(clear_takes_effect(device.Get()) && new_findings().empty(),
                "commands still reach the GPU");
        test_folding(device.Get());
        test_threads(device.Get());
        test_mode("REFEREE_MODE", "null", "--null-child");
        test_mode("REFEREE_REMOVE_AT", "2", "--removal-child");
    }
    DeleteFileA(file);
    printf("%d failures\n", failures);
    return failures != 0;
}
