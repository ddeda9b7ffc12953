// Skyblue inside a program that has its own windows and its own loop, with no sky::run. One device
// draws into two child windows, and waits for vsync once.
#include <skyblue/skyblue.h>
#include <windows.h>

#include <cmath>
#include <exception>

namespace {

// The host: plain Win32 here, but any toolkit that gives out an HWND will do.
enum Pane : std::uint8_t { left_pane = 1, right_pane };

LRESULT CALLBACK host_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam) {
    constexpr int margin = 16;
    if (message == WM_CLOSE) {
        PostQuitMessage(0);
        return 0;
    }
    if (message == WM_SIZE) {
        const int width = (LOWORD(lparam) - (3 * margin)) / 2;
        const int height = HIWORD(lparam) - (2 * margin);
        MoveWindow(GetDlgItem(window, left_pane), margin, margin, width, height, TRUE);
        MoveWindow(GetDlgItem(window, right_pane), width + (2 * margin), margin, width, height,
                   TRUE);
    }
    return DefWindowProcW(window, message, wparam, lparam);
}

HWND create_host() {
    const WNDCLASSW host_class{.lpfnWndProc = host_procedure,
                               .hCursor = LoadCursorW(nullptr, IDC_ARROW),
                               .hbrBackground = GetSysColorBrush(COLOR_BTNFACE),
                               .lpszClassName = L"Host"};
    RegisterClassW(&host_class);
    HWND host = CreateWindowW(L"Host", L"Embedded", WS_OVERLAPPEDWINDOW | WS_CLIPCHILDREN,
                              CW_USEDEFAULT, 0, 800, 400, nullptr, nullptr, nullptr, nullptr);
    for (const Pane pane : {left_pane, right_pane}) {
        HWND child = CreateWindowW(L"Static", L"", WS_CHILD | WS_VISIBLE | SS_OWNERDRAW, 0, 0, 0, 0,
                                   host, nullptr, nullptr, nullptr);
        SetWindowLongPtrW(child, GWLP_ID, pane);
    }
    ShowWindow(host, SW_SHOW);
    return host;
}

// Skyblue's part. The host calls `draw` when it is idle.
class Views {
public:
    Views(HWND host, const sky::DeviceDesc& desc)
        : gpu_(desc),
          left_(gpu_, GetDlgItem(host, left_pane)),
          right_(gpu_, GetDlgItem(host, right_pane)) {}

    // Returns false if there is nothing to see.
    bool draw() {
        if (!left_.visible()) return false;
        clock_.tick();
        const auto glow = static_cast<float>(0.3 + (0.2 * std::sin(clock_.total())));
        gpu_.begin_frame();
        sky::CommandList list = gpu_.record();
        list.render({.targets = left_.acquire(), .clear = sky::colors::sky_blue});
        list.render({.targets = right_.acquire(), .clear = sky::Color{1, glow, 0}});
        gpu_.submit(list);
        sky::present({&left_, &right_});
        gpu_.end_frame();
        return true;
    }

private:
    sky::Device gpu_;
    sky::Surface left_;
    sky::Surface right_;
    sky::Clock clock_;
};

// Returns false once the program should end.
bool dispatch_messages() {
    MSG message{};
    while (PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != FALSE) {
        if (message.message == WM_QUIT) return false;
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
    return true;
}

}  // namespace

int main() try {
    // Only for --api, --adapter and --frames.
    sky::Options options;
    std::vector<std::string> arguments = sky::program_arguments();
    sky::take_standard_options(arguments, options);

    Views views(create_host(), options.device);
    for (std::uint64_t frames = 0; dispatch_messages();) {
        if (!views.draw()) {
            sky::wait_for_message(0.1);
        } else if (++frames == options.frames) {
            break;
        }
    }
    return 0;
} catch (const std::exception& error) {
    sky::log(sky::Severity::error, error.what());
    return 1;
}
