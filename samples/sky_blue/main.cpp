// The least program: a window, cleared to the colour of the sky.
#include <skyblue/skyblue.h>

int main() {
    return sky::run({.title = "Sky blue"},
                    [](sky::Frame& frame) { frame.render({.clear = sky::colors::sky_blue}); });
}
