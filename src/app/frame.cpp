#include <skyblue/frame.h>

#include <utility>

namespace sky {

Frame::Frame(Device& gpu, Antialiaser& antialiaser, Texture output, const Time& time)
    : CommandList(gpu.record()),
      gpu_(&gpu),
      antialiaser_(&antialiaser),
      output_(std::move(output)),
      target_(antialiaser.begin(output_)),
      time_(time) {
    set_default_target(target_);
}

CommandList Frame::fork() const {
    CommandList list = gpu_->record();
    list.set_default_target(target_);
    return list;
}

void Frame::join(std::span<CommandList> lists) {
    gpu_->submit(*this);
    gpu_->submit(lists);
    CommandList::operator=(fork());
}

void Frame::finish_scene() {
    if (std::exchange(scene_finished_, true)) return;
    antialiaser_->finish(*this);
    target_ = output_;
    set_default_target(target_);
}

void Frame::submit() {
    finish_scene();
    gpu_->submit(*this);
}

}  // namespace sky
