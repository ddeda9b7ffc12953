#pragma once

#include <skyblue/window.h>

#include <exception>
#include <optional>
#include <string>

#include "app/input_reader.h"
#include "app/win32.h"

namespace sky::detail {

/// What lies behind a Window. window.cpp acts on the HWND, and window_messages.cpp answers it.
class WindowState {
public:
    explicit WindowState(const WindowDesc& desc);
    WindowState(const WindowState&) = delete;
    WindowState& operator=(const WindowState&) = delete;
    ~WindowState();

    /// Throws what a hook of one of this thread's windows has thrown, if anything.
    static void rethrow_hook_error();

private:
    friend Window;

    void open();
    void resize_client(Size client);
    void enter_fullscreen();
    void leave_fullscreen();
    void cover_monitor();
    void keep_fullscreen();
    void show_title();
    void clip_cursor();
    [[nodiscard]] SIZE outer_size(Size client) const;

    static LRESULT CALLBACK procedure(HWND window, UINT id, WPARAM wparam, LPARAM lparam) noexcept;
    MessageResult receive(const Message& message);
    MessageResult answer(const Message& message);
    void track(const Message& message);
    void follow_size();
    void follow_dpi(const RECT& suggested);
    void set_focused(bool focused);
    void set_modal(bool modal);
    void redraw();
    void take_drop(WPARAM drop);
    void forget_hook_error() const noexcept;

    HWND handle_ = nullptr;
    WindowStyle style_;
    WindowHooks hooks_;
    InputReader reader_;
    Size size_;
    UINT dpi_ = USER_DEFAULT_SCREEN_DPI;
    std::string title_;
    std::string note_;
    std::wstring shown_title_;
    std::optional<WINDOWPLACEMENT> before_fullscreen_;
    Cursor cursor_ = Cursor::normal;
    std::exception_ptr hook_error_;
    bool focused_ = false;
    bool minimized_ = false;
    bool dragging_ = false;
    bool closed_ = false;
    bool clipping_ = false;
    bool frame_clicked_ = false;  ///< The click that gave the focus was on the title bar or border.
    bool covering_ = false;
    bool redrawing_ = false;
};

}  // namespace sky::detail
