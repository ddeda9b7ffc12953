#include "gpu/resources/descriptors.h"

#include "base/text.h"

namespace sky::detail {

std::uint64_t DescriptorSpace::used() const {
    const std::scoped_lock lock(mutex_);
    return ranges_.used();
}

DescriptorRange::DescriptorRange(DescriptorSpace& space, std::uint32_t size)
    : space_(space), count_(size) {
    const std::scoped_lock lock(space.mutex_);
    const std::optional first = space.ranges_.allocate(size);
    if (!first) {
        fail(ErrorCode::limit_exceeded, "Live materials and passes in flight bind more than ",
             backend::max_descriptors, " textures and buffers in all. Drop or share materials.");
    }
    first_ = static_cast<std::uint32_t>(*first);
}

DescriptorRange::~DescriptorRange() {
    const std::scoped_lock lock(space_.mutex_);
    space_.ranges_.release(first_, count_);
}

}  // namespace sky::detail
