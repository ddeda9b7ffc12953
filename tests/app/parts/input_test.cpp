#include <skyblue/input.h>

#include "support/support.h"

using sky::Button;
using sky::Key;

TEST_CASE("a tap within a frame is seen once, and auto-repeat is no new press") {
    sky::Input input;
    input.set(Key::a, true);
    input.set(Key::a, false);
    input.set(Key::b, true);
    CHECK((input.pressed(Key::a) && input.released(Key::a) && !input.down(Key::a)));
    input.next_frame();
    input.set(Key::b, true);
    CHECK((!input.pressed(Key::a) && !input.released(Key::a)));
    CHECK((input.down(Key::b) && !input.pressed(Key::b)));
}

TEST_CASE("a modifier is down while either side is") {
    sky::Input input;
    input.set(Key::left_control, true);
    input.set(Key::right_control, true);
    input.set(Key::left_control, false);
    CHECK((input.down(Key::control) && !input.down(Key::shift) && !input.down(Key::alt)));
    input.set(Key::right_control, false);
    CHECK(!input.down(Key::control));
}

TEST_CASE("appended frames add up, and a UI can swallow either device") {
    sky::Input frame;
    sky::Input sum;
    frame.move_to({10, 10});
    for (const char* text : {"a", "b"}) {
        frame.set(Key::space, *text == 'a');
        frame.set(Button::left, true);
        frame.move_to({frame.position().x + 2, 10});
        frame.scroll(1);
        frame.type(text);
        sum.append(frame);
        frame.next_frame();
    }
    CHECK((sum.pressed(Key::space) && sum.released(Key::space) && !sum.down(Key::space)));
    CHECK((sum.motion() == sky::Point{4, 0}));
    CHECK(sum.text() == "ab");

    sum.swallow_keyboard();
    CHECK((!sum.pressed(Key::space) && sum.text().empty() && sum.pressed(Button::left)));
    CHECK(sum.wheel() == 2);
    sum.swallow_mouse();
    CHECK((!sum.down(Button::left) && sum.wheel() == 0));
}
