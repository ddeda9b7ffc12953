#include <windows.h>

#include "app/running/allocations.h"
#include "app/running/program.h"

namespace {

HWND hwnd_of(sky::Runtime& runtime) { return static_cast<HWND>(runtime.window().handle()); }

// Stands in for the system's loop during a drag, in which only messages reach the program.
class Dragged final : public sky::App {
public:
    explicit Dragged(sky::Runtime& runtime) : runtime_(&runtime) {
        PostMessageW(hwnd_of(runtime), WM_APP, 0, 0);
    }

    sky::MessageResult on_message(const sky::Message& message) override {
        if (message.id != WM_APP) return {};
        SendMessageW(hwnd_of(*runtime_), WM_ENTERSIZEMOVE, 0, 0);
        for (std::uint32_t width = 201; width <= 300; ++width) {
            runtime_->window().set_size({width, 200});
        }
        while (frames_ < 3 || size_.width != 300) dispatch_one();
        CHECK(resizes_ == 1);
        SendMessageW(hwnd_of(*runtime_), WM_EXITSIZEMOVE, 0, 0);
        runtime_->exit(5);
        return 0;
    }

    void on_resize(sky::Size size) override {
        size_ = size;
        ++resizes_;
    }

    void draw(sky::Frame& frame) override {
        const int before = ++frames_;
        frame.render({.clear = sky::colors::sky_blue});
        // As a dialog that a frame opens would, until the redraw timer has fired in it.
        while (dispatch_one() != WM_TIMER) {
        }
        CHECK(frames_ == before);
    }

private:
    static UINT dispatch_one() {
        MSG message{};
        GetMessageW(&message, nullptr, 0, 0);
        DispatchMessageW(&message);
        return message.message;
    }

    sky::Runtime* runtime_;
    sky::Size size_;
    int frames_ = 0;
    int resizes_ = 0;
};

}  // namespace

TEST_CASE("a drag keeps drawing, never re-enters a frame, and joins its resizes") {
    CHECK(sky::run<Dragged>(test::small_options()) == 5);
}

TEST_CASE("a steady frame allocates nothing and never waits for an idle GPU") {
    constexpr std::uint64_t warm = 20;
    constexpr std::uint64_t frames = 60;
    std::uint64_t quiet_frames = 0;
    std::uint64_t stalls = 0;
    const int code = sky::run(test::small_options(frames), [&](sky::Frame& frame) {
        frame.render({.clear = sky::colors::sky_blue, .depth = true});
        const std::uint64_t number = frame.time().frame;
        if (test::take_allocation_count() == 0 && number >= warm) ++quiet_frames;
        if (number == warm) stalls = frame.gpu().statistics().stalls;
        if (number == frames - 1) CHECK(frame.gpu().statistics().stalls == stalls);
    });
    CHECK(code == 0);
    // A pool may still grow once, when the GPU first falls behind, and so may the title.
    CHECK(quiet_frames >= frames - warm - 3);
}
