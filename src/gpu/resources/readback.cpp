#include "gpu/resources/readback.h"

#include <algorithm>

#include "base/text.h"
#include "gpu/scheduler.h"

namespace sky {
namespace detail {

ReadbackState::ReadbackState(DeviceState& owner, std::string_view source, std::uint32_t bytes)
    : Object(owner), name_(source), shape_{.format = Format::unknown, .width = bytes} {
    native_ = owner.scheduler->readbacks().acquire(shape_);
    if (!native_) native_ = owner.backend().create_readback(std::max(bytes, 1U));
}

ReadbackState::ReadbackState(DeviceState& owner, const backend::TextureBox& box, const Shape& shape)
    : Object(owner), name_(box.texture->name), shape_(shape) {
    native_ = owner.scheduler->readbacks().acquire(shape_);
    if (!native_) native_ = owner.backend().create_readback(box);
}

void ReadbackState::set_submitted(backend::Ticket ticket) {
    queue_ = ticket.queue;
    submitted_as_ = ticket.value;
}

void ReadbackState::lose() noexcept { native_.reset(); }

bool ReadbackState::ready() {
    const std::scoped_lock lock(mutex_);
    if (!native_) return true;
    const std::uint64_t value = submitted_as_;
    return value != 0 && device().scheduler->finished({queue_, value});
}

void ReadbackState::fetch() {
    const std::scoped_lock lock(mutex_);
    if (fetched_) return;
    if (!native_)
        fail(ErrorCode::device_lost, name_,
             ": the device was lost before this read came back. Read it again.");
    const std::uint64_t value = submitted_as_;
    if (value == 0) {
        fail(ErrorCode::list_state, name_,
             ": the list that reads it has not been submitted, so waiting would never end. "
             "Submit it first, or poll Readback::ready in a later frame.");
    }
    device().scheduler->wait({queue_, value});
    data_ = std::make_shared<std::vector<std::byte>>();
    data_->reserve(is_buffer() ? shape_.width : shape_.total_bytes());

    std::recursive_mutex& queues = device().backend().queue_mutex;
    std::unique_lock queue_lock(queues);
    const backend::Readback::Mapping mapping = native_->map();
    queue_lock.unlock();
    unpack(mapping);
    queue_lock.lock();
    native_->unmap();
    fetched_ = true;
    device().scheduler->readbacks().release(shape_, data_->size(), std::move(native_));
}

void ReadbackState::unpack(const backend::Readback::Mapping& mapping) {
    std::vector<std::byte>& data = *data_;
    if (is_buffer()) {
        data.assign(mapping.data, mapping.data + shape_.width);
        return;
    }
    const FormatInfo& info = format_info(shape_.format);
    const std::size_t row_bytes = info.row_bytes(shape_.width);
    for (std::size_t z = 0; z < shape_.depth; ++z) {
        for (std::size_t y = 0; y < info.rows(shape_.height); ++y) {
            const std::byte* row = mapping.data + z * mapping.slice_pitch + y * mapping.row_pitch;
            data.insert(data.end(), row, row + row_bytes);
        }
    }
}

std::span<const std::byte> ReadbackState::bytes() {
    fetch();
    return *data_;
}

Image ReadbackState::image() {
    if (is_buffer())
        fail(ErrorCode::wrong_usage, name_,
             ": a buffer is no image. Use Readback::as or Readback::bytes.");
    fetch();
    return {shape_, std::shared_ptr<std::byte>(data_, data_->data())};
}

}  // namespace detail

bool Readback::ready() const { return detail::state_of(*this)->ready(); }

std::span<const std::byte> Readback::bytes() const { return detail::state_of(*this)->bytes(); }

Image Readback::image() const { return detail::state_of(*this)->image(); }

}  // namespace sky
