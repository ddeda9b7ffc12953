#include <utility>

#include "app/runtime_state.h"

namespace sky {
namespace detail {
namespace {

TickSource frame_counter(const Time& time) {
    constexpr std::int64_t frames_per_second = 60;
    return {[&time] { return static_cast<std::int64_t>(time.frame); }, frames_per_second};
}

}  // namespace

RuntimeState::RuntimeState(Options chosen, std::vector<std::string> own_arguments, Device device)
    : options(std::move(chosen)),
      arguments(std::move(own_arguments)),
      gpu(std::move(device)),
      window({.title = options.title,
              .size = options.size,
              .style = options.window,
              .offscreen = !options.out.empty()}),
      surface(gpu, window, options.surface),
      antialiaser(gpu, options.antialiasing),
      clock(options.timing.max_delta,
            options.out.empty() ? TickSource::system() : frame_counter(time)),
      limiter(options.timing.max_frame_rate) {}

}  // namespace detail

Device& Runtime::gpu() const noexcept { return state_->gpu; }
Window& Runtime::window() const noexcept { return state_->window; }
Surface& Runtime::surface() const noexcept { return state_->surface; }
Antialiaser& Runtime::antialiaser() const noexcept { return state_->antialiaser; }
Clock& Runtime::clock() const noexcept { return state_->clock; }
FrameLimiter& Runtime::limiter() const noexcept { return state_->limiter; }
const Options& Runtime::options() const noexcept { return state_->options; }
std::span<const std::string> Runtime::arguments() const noexcept { return state_->arguments; }
const Time& Runtime::time() const noexcept { return state_->time; }
const Input& Runtime::input() const noexcept { return state_->input; }
const FrameRate& Runtime::frame_rate() const noexcept { return state_->frame_rate; }
void Runtime::screenshot(const Path& file) const { state_->screenshots.push_back(file); }
void Runtime::exit(int code) const noexcept { state_->exit_code = code; }

}  // namespace sky
