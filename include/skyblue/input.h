#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace sky {

// clang-format off
/// A key, as the user's layout labels it. Each value equals its Windows virtual-key code.
enum class Key : std::uint8_t {
    backspace = 0x08, tab,
    enter = 0x0d,
    shift = 0x10, control, alt,  ///< On either side.
    pause = 0x13, caps_lock,
    escape = 0x1b,
    space = 0x20, page_up, page_down, end, home, left, up, right, down,
    print_screen = 0x2c, insert, del,
    digit0 = 0x30, digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9,
    a = 0x41, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    left_windows = 0x5b, right_windows, menu,
    pad0 = 0x60, pad1, pad2, pad3, pad4, pad5, pad6, pad7, pad8, pad9,
    pad_multiply = 0x6a, pad_add,
    pad_subtract = 0x6d, pad_decimal, pad_divide,
    f1 = 0x70, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    num_lock = 0x90, scroll_lock,
    left_shift = 0xa0, right_shift, left_control, right_control, left_alt, right_alt,
    semicolon = 0xba, plus, comma, minus, period, slash, backquote,
    left_bracket = 0xdb, backslash, right_bracket, quote,
};
// clang-format on

/// A mouse button.
enum class Button : std::uint8_t { left, right, middle, back, forward };

/// A position or a movement. X runs to the right and Y down.
struct Point {
    float x = 0;
    float y = 0;

    friend bool operator==(const Point&, const Point&) = default;
};

/// The keyboard and the mouse: what is held now, and what has happened since the frame before.
/// A tap within one frame is both `pressed` and `released`.
class Input {
public:
    /// True while it is held.
    [[nodiscard]] bool down(Key key) const noexcept { return state(key).down; }
    [[nodiscard]] bool down(Button button) const noexcept { return state(button).down; }
    /// True if it went down since the frame before. A key's auto-repeat does not count.
    [[nodiscard]] bool pressed(Key key) const noexcept { return state(key).pressed; }
    [[nodiscard]] bool pressed(Button button) const noexcept { return state(button).pressed; }
    /// True if it went up since the frame before. Losing the focus releases everything.
    [[nodiscard]] bool released(Key key) const noexcept { return state(key).released; }
    [[nodiscard]] bool released(Button button) const noexcept { return state(button).released; }

    /// What was typed, as UTF-8, without control characters.
    [[nodiscard]] const std::string& text() const noexcept { return text_; }

    /// The pointer, in pixels of the client area. It may be outside while a button is held.
    [[nodiscard]] Point position() const noexcept { return position_; }
    /// How far the pointer has moved, in pixels.
    [[nodiscard]] Point motion() const noexcept { return motion_; }
    /// How far the mouse itself has moved, in its own counts: with no acceleration and no edge.
    [[nodiscard]] Point raw_motion() const noexcept { return raw_motion_; }
    /// Notches of the wheel, away from the user.
    [[nodiscard]] float wheel() const noexcept { return wheel_; }
    /// Notches of the wheel, to the right.
    [[nodiscard]] float horizontal_wheel() const noexcept { return horizontal_wheel_; }

    /// Events. A Window feeds them in; so may a test, or a host with a window of its own.
    void set(Key key, bool is_down) noexcept;
    void set(Button button, bool is_down) noexcept;
    void type(std::string_view utf8);
    void move_to(Point position) noexcept;
    void move_raw(Point motion) noexcept;
    void scroll(float notches, float horizontal_notches = 0) noexcept;
    void release_all() noexcept;

    /// Forgets what has happened, and keeps what is held.
    void next_frame() noexcept;
    /// Adds the events of a later frame to these, and takes what it holds.
    void append(const Input& later);

    /// Makes it look as if nobody touched the keyboard, or the mouse: for a UI that took the input.
    void swallow_keyboard() noexcept;
    void swallow_mouse() noexcept;

private:
    struct Switch {
        bool down : 1 = false;
        bool pressed : 1 = false;
        bool released : 1 = false;

        void set(bool is_down) noexcept;
    };
    static constexpr std::size_t key_count = 256;
    static constexpr std::size_t button_count = 5;

    [[nodiscard]] const Switch& state(Key key) const noexcept {
        return switches_[static_cast<std::size_t>(key)];
    }
    [[nodiscard]] const Switch& state(Button button) const noexcept {
        return switches_[key_count + static_cast<std::size_t>(button)];
    }
    void forget_movement() noexcept;

    std::array<Switch, key_count + button_count> switches_{};
    std::string text_;
    Point position_;
    Point motion_;
    Point raw_motion_;
    float wheel_ = 0;
    float horizontal_wheel_ = 0;
    bool has_position_ = false;
};

}  // namespace sky
