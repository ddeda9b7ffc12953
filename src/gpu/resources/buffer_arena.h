#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "base/range_allocator.h"
#include "gpu/device_state.h"

namespace sky::detail {

/// One native buffer: all of a large or writable buffer, or a page of many small ones.
class BufferPage final : public Object {
public:
    BufferPage(DeviceState& owner, const backend::BufferDesc& desc);

    void lose() noexcept override { native_.reset(); }
    void recreate() override;

    [[nodiscard]] backend::Resource* native() const { return native_.get(); }
    [[nodiscard]] std::uint32_t size() const { return desc_.size; }

private:
    friend class BufferArena;
    std::string name_;
    backend::BufferDesc desc_;
    std::unique_ptr<backend::Resource> native_;
    RangeAllocator ranges_;
    ByteCount counted_;
};

struct BufferSlice {
    std::shared_ptr<BufferPage> page;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    bool shared = false;
};

/// Packs buffers that shaders only read into shared pages. That makes them cheap to create, and
/// lets draws of different meshes keep one binding. A page goes with its last buffer. Thread-safe.
class BufferArena {
public:
    explicit BufferArena(DeviceState& device) : device_(device) {}

    /// The offset is a multiple of the stride and of 16.
    BufferSlice allocate(const backend::BufferDesc& desc);
    void release(const BufferSlice& slice) noexcept;

private:
    DeviceState& device_;
    std::mutex mutex_;
    /// Raw pages are under 0. Direct3D 11 fixes the stride of a structured one.
    std::map<std::uint32_t, std::vector<std::weak_ptr<BufferPage>>> pages_by_stride_;
};

}  // namespace sky::detail
