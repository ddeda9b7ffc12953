#pragma once

#include <skyblue/input.h>
#include <skyblue/path.h>
#include <skyblue/size.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sky {

namespace detail {
class WindowState;
}

/// How a window behaves.
struct WindowStyle {
    Size min_size{200, 200};  ///< Of the client area. A smaller starting size lowers it.
    bool resizable = true;
    bool fullscreen = false;  ///< Starts in borderless fullscreen.
    bool alt_enter = true;    ///< Alt+Enter toggles borderless fullscreen.
};

/// Describes a window.
struct WindowDesc {
    std::string title = "Skyblue";
    Size size{1280, 720};  ///< Of the client area, in pixels.
    WindowStyle style{};
    /// Makes a stand-in that the system knows nothing of. It keeps its size and gets no input, and
    /// its Surface is a texture.
    bool offscreen = false;
};

/// A Win32 message.
struct Message {
    void* window = nullptr;  ///< The HWND.
    std::uint32_t id = 0;
    std::uintptr_t wparam = 0;
    std::intptr_t lparam = 0;
};

/// What a window procedure returns. None lets the message go on its usual way.
using MessageResult = std::optional<std::intptr_t>;

/// What a window calls. An exception from a hook comes out of the next `pump_messages`.
/// A hook must not destroy its own window.
struct WindowHooks {
    /// Sees each message first. A swallowed release of a key or button still reaches the Input.
    std::function<MessageResult(const Message&)> message{};
    std::function<void(Size)> resize{};  ///< Never with a zero size.
    std::function<void(bool focused)> focus{};
    std::function<bool()> close{};  ///< Returns false to stay open.
    std::function<void(std::span<const Path>)> drop{};
    /// Called over and over while a drag or a menu keeps `pump_messages` from returning.
    std::function<void()> redraw{};
};

/// What the pointer does over a window.
enum class Cursor : std::uint8_t {
    normal,
    hidden,
    captured,  ///< Hidden, and held inside while the window has the focus. See Input::raw_motion.
};

/// A top-level window, aware of each monitor's DPI. Use it on the thread that made it.
class Window {
public:
    /// Opens the window.
    explicit Window(const WindowDesc& desc = {});
    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// The HWND. Null if it is offscreen.
    [[nodiscard]] void* handle() const noexcept;
    /// The hooks, to set.
    [[nodiscard]] WindowHooks& hooks() noexcept;
    /// The input since `input().next_frame()`.
    [[nodiscard]] Input& input() noexcept;

    /// The client area in pixels. It is never zero: a minimised window keeps its last size.
    [[nodiscard]] Size size() const noexcept;
    /// Resizes the client area, after leaving fullscreen or a maximised state.
    void set_size(Size size);
    /// The monitor's DPI over 96.
    [[nodiscard]] float scale() const noexcept;

    /// The title as UTF-8, without its note.
    [[nodiscard]] const std::string& title() const noexcept;
    void set_title(std::string_view utf8);
    /// Shows a note after the title, such as a frame rate.
    void set_title_note(std::string_view utf8);

    /// Borderless fullscreen on the monitor that the window is on. Leaving restores its place.
    void set_fullscreen(bool on);
    [[nodiscard]] bool fullscreen() const noexcept;

    /// Shows, hides or captures the pointer.
    void set_cursor(Cursor cursor);
    [[nodiscard]] Cursor cursor() const noexcept;

    /// True while it takes the keyboard's input.
    [[nodiscard]] bool focused() const noexcept;
    /// True while it is in the taskbar.
    [[nodiscard]] bool minimized() const noexcept;
    /// True while the user drags the window or its border.
    [[nodiscard]] bool dragging() const noexcept;
    /// True once the user has closed it, and the hook agreed. It stays until it is destroyed.
    [[nodiscard]] bool closed() const noexcept;

private:
    std::unique_ptr<detail::WindowState> state_;
};

/// Handles the waiting messages of all this thread's windows. Returns the exit code of a WM_QUIT.
std::optional<int> pump_messages();

/// Sleeps until this thread has a message, or for `seconds` at most.
void wait_for_message(std::optional<double> seconds = {});

}  // namespace sky
