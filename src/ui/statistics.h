#pragma once

#include <skyblue/device.h>

#include <array>
#include <cstddef>

namespace sky::detail {

/// The content of the statistics window.
class StatisticsPanel {
public:
    explicit StatisticsPanel(Device& gpu) noexcept : gpu_(&gpu) {}

    void add_frame(double seconds) noexcept;

    /// Adds its items to the current ImGui window.
    void show() const;

private:
    void show_frame_times() const;

    Device* gpu_;
    std::array<float, 120> milliseconds_{};  ///< A ring.
    std::size_t frames_ = 0;
};

}  // namespace sky::detail
