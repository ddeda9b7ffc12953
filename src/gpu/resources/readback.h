#pragma once

#include "gpu/device_state.h"

namespace sky::detail {

class ReadbackState final : public Object {
public:
    static constexpr std::string_view kind_name = "Readback";

    /// For `bytes` of a buffer.
    ReadbackState(DeviceState& owner, std::string_view source, std::uint32_t bytes);
    /// For the texels of `box`, which make an image of this shape.
    ReadbackState(DeviceState& owner, const backend::TextureBox& box, const Shape& shape);

    [[nodiscard]] backend::Readback* native() const { return native_.get(); }
    void set_submitted(backend::Ticket ticket);
    void lose() noexcept override;

    [[nodiscard]] bool ready();
    [[nodiscard]] std::span<const std::byte> bytes();
    [[nodiscard]] Image image();

private:
    [[nodiscard]] bool is_buffer() const { return shape_.format == Format::unknown; }
    void fetch();
    void unpack(const backend::Readback::Mapping& mapping);

    std::string name_;
    std::mutex mutex_;
    std::unique_ptr<backend::Readback> native_;
    Queue queue_ = Queue::direct;
    std::atomic<std::uint64_t> submitted_as_ = 0;
    bool fetched_ = false;
    Shape shape_;  ///< For a buffer: no format, and its bytes as the width.
    std::shared_ptr<std::vector<std::byte>> data_;
};

}  // namespace sky::detail
