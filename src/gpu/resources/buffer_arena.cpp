#include "gpu/resources/buffer_arena.h"

#include <algorithm>
#include <numeric>

#include "base/align.h"

namespace sky::detail {

BufferPage::BufferPage(DeviceState& owner, const backend::BufferDesc& desc)
    : Object(owner),
      name_(desc.name),
      desc_(desc),
      ranges_(desc.size),
      counted_(owner.resource_bytes, desc.size) {
    desc_.name = name_;
    desc_.id = id();
    BufferPage::recreate();
}

void BufferPage::recreate() { native_ = device().backend().create_buffer(desc_); }

BufferSlice BufferArena::allocate(const backend::BufferDesc& desc) {
    const bool tiny = device_.desc.debug.least_hardware;
    // Meshes are raw, and can be drawn together only if they share a page.
    const std::uint32_t usual_page = desc.kind == BufferKind::raw ? 1U << 24U : 1U << 18U;
    const std::uint32_t smallest_page = tiny ? 1U << 10U : usual_page;
    const std::uint32_t largest_page = tiny ? 1U << 13U : 1U << 25U;
    if (desc.writable || desc.size > largest_page / 8)
        return {std::make_shared<BufferPage>(device_, desc), 0, desc.size};

    const std::uint32_t alignment = std::lcm(desc.stride, 16U);
    const std::uint32_t page_stride = desc.kind == BufferKind::raw ? 0 : desc.stride;
    const std::scoped_lock lock(mutex_);
    std::vector<std::weak_ptr<BufferPage>>& pages = pages_by_stride_[page_stride];
    std::uint64_t pooled = 0;
    for (std::size_t i = pages.size(); i-- > 0;) {
        std::shared_ptr<BufferPage> page = pages[i].lock();
        if (!page) continue;
        if (const std::optional offset = page->ranges_.allocate(desc.size, alignment)) {
            return {std::move(page), static_cast<std::uint32_t>(*offset), desc.size, true};
        }
        pooled += page->size();
    }

    // Pages grow fourfold: a small program stays small, and a large one has few.
    const auto wanted = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(
        std::max<std::uint64_t>(pooled * 4, desc.size), smallest_page, largest_page));
    auto page = std::make_shared<BufferPage>(
        device_, backend::BufferDesc{.name = "shared buffers",
                                     .size = align_up(wanted, std::max(page_stride, 4U)),
                                     .stride = page_stride,
                                     .kind = desc.kind});
    page->ranges_.allocate(desc.size, alignment);
    std::erase_if(pages, [](const auto& entry) { return entry.expired(); });
    pages.push_back(page);
    return {std::move(page), 0, desc.size, true};
}

void BufferArena::release(const BufferSlice& slice) noexcept {
    if (!slice.shared) return;
    const std::scoped_lock lock(mutex_);
    slice.page->ranges_.release(slice.offset, slice.size);
}

}  // namespace sky::detail
