#pragma once

#include <skyblue/skyblue.h>

#include <functional>
#include <string>
#include <utility>

#include "base/text.h"
#include "support/gpu.h"

namespace test {

inline constexpr sky::Rgba8 sky_blue{135, 206, 235, 255};

/// Options for a small window on the API under test.
inline sky::Options small_options(std::uint64_t frames = 0) {
    return {.size = {200, 200},
            .surface = {.vsync = false},
            .device = device_desc(),
            .frames = frames,
            .arguments = std::vector<std::string>{}};
}

/// What a Scripted app does, and its diary of the calls that it got.
struct Script {
    std::function<void(sky::Runtime&)> construct = [](sky::Runtime&) {};
    std::function<void(sky::Runtime&)> update = [](sky::Runtime&) {};
    std::function<void(sky::Runtime&, sky::Frame&)> draw = [](sky::Runtime&, sky::Frame& frame) {
        frame.render({.clear = sky::colors::sky_blue});
    };
    std::string calls{};
};

class Scripted final : public sky::App {
public:
    Scripted(sky::Runtime& runtime, Script& script) : runtime_(&runtime), script_(&script) {
        note("new");
        script.construct(runtime);
    }

    void fixed_update(const sky::Time& time, const sky::Input& input) override {
        note("step", time.frame, input.pressed(sky::Key::space) ? "+space" : "");
    }
    void update(const sky::Time& time, const sky::Input& input) override {
        note("update", time.frame, input.pressed(sky::Key::space) ? "+space" : "");
        script_->update(*runtime_);
    }
    void draw(sky::Frame& frame) override {
        note("draw");
        script_->draw(*runtime_, frame);
    }
    void on_resize(sky::Size size) override { note(size); }
    void on_device_restored() override { note("restored"); }

private:
    template <class... Pieces>
    void note(const Pieces&... pieces) {
        script_->calls += sky::concat(pieces..., " ");
    }

    sky::Runtime* runtime_;
    Script* script_;
};

}  // namespace test
