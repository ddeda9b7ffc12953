#include "gpu/resources/readback.h"

#include <bit>
#include <cstring>

#include "base/text.h"
#include "gpu/scheduler.h"

namespace sky {
namespace detail {
namespace {

Format format_read_back(Format format) {
    if (!format_info(format).is_depth()) return format;
    return format == Format::d16_unorm ? Format::r16_unorm : Format::r32_float;
}

// Takes the depth out of texels that may hold stencil too.
void unpack_depth(Format format, const std::byte* source, std::size_t texel_bytes,
                  std::uint32_t count, std::byte* target) {
    constexpr std::uint32_t largest_24_bits = 0xffffff;
    for (std::uint32_t i = 0; i < count; ++i, source += texel_bytes, target += sizeof(float)) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, source, sizeof(bits));
        const float depth = format == Format::d24_unorm_s8
                                ? static_cast<float>(bits & largest_24_bits) / largest_24_bits
                                : std::bit_cast<float>(bits);
        std::memcpy(target, &depth, sizeof(depth));
    }
}

}  // namespace

ReadbackState::ReadbackState(DeviceState& owner, std::string_view source, std::uint32_t bytes)
    : Object(owner),
      name_(source),
      native_(owner.backend().create_readback(std::max(bytes, 1U))),
      shape_{.width = bytes} {}

ReadbackState::ReadbackState(DeviceState& owner, const backend::TextureBox& box,
                             const Shape& source, const Region& wanted)
    : Object(owner),
      name_(box.texture->name),
      native_(owner.backend().create_readback(box)),
      source_format_(source.format),
      shape_{source.type == TextureType::cube ? TextureType::plane : source.type,
             format_read_back(source.format), wanted.width, wanted.height, wanted.depth},
      offset_{wanted.x - box.region.x, wanted.y - box.region.y} {}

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
    data_->reserve(source_format_ == Format::unknown ? shape_.width : shape_.total_bytes());

    std::recursive_mutex& queues = device().backend().queue_mutex;
    std::unique_lock queue_lock(queues);
    const backend::Readback::Mapping mapping = native_->map();
    queue_lock.unlock();
    unpack(mapping);
    queue_lock.lock();
    native_->unmap();
    native_.reset();
    fetched_ = true;
}

void ReadbackState::unpack(const backend::Readback::Mapping& mapping) {
    std::vector<std::byte>& data = *data_;
    if (source_format_ == Format::unknown) {
        data.assign(mapping.data, mapping.data + shape_.width);
        return;
    }
    const FormatInfo& info = format_info(shape_.format);
    const std::size_t row_bytes = info.row_bytes(shape_.width);
    for (std::size_t z = 0; z < shape_.depth; ++z) {
        for (std::size_t y = 0; y < info.rows(shape_.height); ++y) {
            const std::byte* row = mapping.data + z * mapping.slice_pitch +
                                   (offset_.y + y) * mapping.row_pitch +
                                   offset_.x * mapping.texel_bytes;
            data.insert(data.end(), row, row + row_bytes);
            if (format_info(source_format_).has_stencil()) {
                unpack_depth(source_format_, row, mapping.texel_bytes, shape_.width,
                             &data[data.size() - row_bytes]);
            }
        }
    }
}

std::span<const std::byte> ReadbackState::bytes() {
    fetch();
    return *data_;
}

Image ReadbackState::image() {
    if (source_format_ == Format::unknown)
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
