#pragma once

#include <skyblue/antialiasing.h>
#include <skyblue/clock.h>
#include <skyblue/command_list.h>
#include <skyblue/device.h>

#include <span>

namespace sky {

/// One picture in the making: a command list whose default target is the window.
class Frame : public CommandList {
public:
    /// Starts a frame that ends up in `output`.
    Frame(Device& gpu, Antialiaser& antialiaser, Texture output, const Time& time = {});

    /// What the frame was made from.
    [[nodiscard]] Device& gpu() const noexcept { return *gpu_; }
    [[nodiscard]] Antialiaser& antialiaser() const noexcept { return *antialiaser_; }
    [[nodiscard]] const Time& time() const noexcept { return time_; }

    /// The default target. Anti-aliasing may give it more samples or another size than the window.
    [[nodiscard]] const Texture& target() const noexcept { return target_; }
    /// The size of that target.
    [[nodiscard]] Size size() const { return target_.size(); }
    /// Where the finished picture goes: the back buffer, or a texture with `--out`.
    [[nodiscard]] const Texture& output() const noexcept { return output_; }
    /// Width over height of the window.
    [[nodiscard]] float aspect() const { return output_.size().aspect(); }

    /// Starts another list with the same default target, to record on another thread.
    [[nodiscard]] CommandList fork() const;
    /// Submits what this frame has recorded, then `lists` in order. The frame goes on after them.
    void join(std::span<CommandList> lists);

    /// Applies the anti-aliasing now. Later passes draw over the result, at the window's size.
    void finish_scene();

    /// Finishes the scene if need be, and submits the frame. `sky::run` calls it.
    void submit();

private:
    Device* gpu_;
    Antialiaser* antialiaser_;
    Texture output_;
    Texture target_;
    Time time_;
    bool scene_finished_ = false;
};

}  // namespace sky
