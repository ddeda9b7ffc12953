#include "base/scratch.h"

#include <algorithm>

namespace sky {

std::span<const std::byte> Scratch::copy(std::span<const std::byte> bytes) {
    std::byte* place = allocate(bytes.size());
    std::ranges::copy(bytes, place);
    return {place, bytes.size()};
}

std::string_view Scratch::copy(std::string_view text) {
    char* place = reinterpret_cast<char*>(allocate(text.size() + 1));
    *std::ranges::copy(text, place).out = '\0';
    return {place, text.size()};
}

void Scratch::reset() noexcept {
    opened_ = 0;
    next_ = nullptr;
    room_ = 0;
}

void Scratch::open_chunk(std::size_t size) {
    constexpr std::size_t usual_size = std::size_t{64} * 1024;
    if (opened_ == chunks_.size()) chunks_.emplace_back();
    std::vector<std::byte>& chunk = chunks_[opened_];
    if (chunk.size() < size) chunk.resize(std::max(size, usual_size));
    ++opened_;
    next_ = chunk.data();
    room_ = chunk.size();
}

}  // namespace sky
