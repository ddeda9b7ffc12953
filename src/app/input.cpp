#include <skyblue/input.h>

#include <algorithm>
#include <span>

namespace sky {
namespace {

void add_to(Point& sum, Point more) {
    sum.x += more.x;
    sum.y += more.y;
}

}  // namespace

void Input::Switch::set(bool is_down) noexcept {
    if (is_down == down) return;
    down = is_down;
    if (is_down) {
        pressed = true;
    } else {
        released = true;
    }
}

void Input::set(Key key, bool is_down) noexcept {
    const auto code = static_cast<std::size_t>(key);
    switches_[code].set(is_down);
    if (key < Key::left_shift || key > Key::right_alt) return;

    // The sided keys come in pairs, in the order of the keys that stand for either side.
    const std::size_t pair = (code - static_cast<std::size_t>(Key::left_shift)) / 2;
    switches_[static_cast<std::size_t>(Key::shift) + pair].set(is_down || switches_[code ^ 1].down);
}

void Input::set(Button button, bool is_down) noexcept {
    switches_[key_count + static_cast<std::size_t>(button)].set(is_down);
}

void Input::type(std::string_view utf8) { text_ += utf8; }

void Input::move_to(Point position) noexcept {
    if (has_position_) add_to(motion_, {position.x - position_.x, position.y - position_.y});
    position_ = position;
    has_position_ = true;
}

void Input::move_raw(Point motion) noexcept { add_to(raw_motion_, motion); }

void Input::scroll(float notches, float horizontal_notches) noexcept {
    wheel_ += notches;
    horizontal_wheel_ += horizontal_notches;
}

void Input::release_all() noexcept {
    for (Switch& each : switches_) each.set(false);
    has_position_ = false;
}

void Input::next_frame() noexcept {
    for (Switch& each : switches_) each.pressed = each.released = false;
    text_.clear();
    forget_movement();
}

void Input::append(const Input& later) {
    std::ranges::transform(switches_, later.switches_, switches_.begin(),
                           [](const Switch& first, const Switch& second) {
                               return Switch{.down = second.down,
                                             .pressed = first.pressed || second.pressed,
                                             .released = first.released || second.released};
                           });
    type(later.text_);
    position_ = later.position_;
    has_position_ = later.has_position_;
    add_to(motion_, later.motion_);
    move_raw(later.raw_motion_);
    scroll(later.wheel_, later.horizontal_wheel_);
}

void Input::swallow_keyboard() noexcept {
    std::ranges::fill(std::span(switches_).first(key_count), Switch{});
    text_.clear();
}

void Input::swallow_mouse() noexcept {
    std::ranges::fill(std::span(switches_).last(button_count), Switch{});
    forget_movement();
}

void Input::forget_movement() noexcept {
    motion_ = raw_motion_ = {};
    wheel_ = horizontal_wheel_ = 0;
}

}  // namespace sky
