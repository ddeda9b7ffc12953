#pragma once

#include <skyblue/device.h>

#include "harness/work.h"

namespace bench {

/// A run that is one frame of a Skyblue device.
class FrameWork : public Work {
public:
    explicit FrameWork(sky::Device& device) : gpu_(device) {}

    void recycle() final { gpu_.begin_frame(); }
    void submit() override {
        sky::CommandList list = gpu_.record();
        record(list);
        gpu_.submit(list);
        gpu_.end_frame();
    }
    void finish() override { gpu_.wait_idle(); }

protected:
    virtual void record(sky::CommandList& list) = 0;

    [[nodiscard]] sky::Device& gpu() const { return gpu_; }
    [[nodiscard]] std::uint64_t hash_buffer(const sky::Buffer& buffer) const {
        return hash_of(gpu_.read<std::byte>(buffer));
    }
    [[nodiscard]] std::uint64_t hash_texels(const sky::TextureView& view) const {
        return hash_of(gpu_.read(view).texels());
    }

private:
    sky::Device& gpu_;
};

}  // namespace bench
