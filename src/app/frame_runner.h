#pragma once

#include <skyblue/app.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/runtime_state.h"

namespace sky::detail {

/// Owns a program's App and overlay, and takes them through one frame at a time. Each call may
/// throw `device_lost`; made again after recovery, it goes on where it stopped.
class FrameRunner {
public:
    explicit FrameRunner(RuntimeState& state);
    FrameRunner(const FrameRunner&) = delete;
    FrameRunner& operator=(const FrameRunner&) = delete;
    ~FrameRunner();

    /// Makes the overlay and the App.
    void start(const AppFactory& make_app);
    void run_frame();
    /// Tells the App, if there is one yet.
    void device_restored();

    /// True while a frame has begun and is not finished.
    [[nodiscard]] bool in_mid_frame() const noexcept { return stage_ != Stage::between_frames; }

private:
    enum class Stage : std::uint8_t { between_frames, updating, drawing };

    void connect_hooks();
    MessageResult route(const Message& message);
    void follow_scene_size(Size output);
    void advance_time();
    void update(Size output);
    void run_fixed_steps();
    void draw(const Texture& output);
    void save_pictures(const Image& picture, std::size_t screenshots, bool saves_out);
    [[nodiscard]] bool is_last_frame() const noexcept;

    RuntimeState* state_;
    Runtime runtime_;
    std::unique_ptr<Overlay> overlay_;
    std::unique_ptr<App> app_;
    Stage stage_ = Stage::between_frames;
    Size reported_size_;
    std::vector<Path> dropped_;

    std::optional<FixedStep> fixed_step_;
    std::uint32_t steps_due_ = 0;
    Time step_time_;
    Input step_input_;
};

}  // namespace sky::detail
