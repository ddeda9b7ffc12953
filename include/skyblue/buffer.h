#pragma once

#include <skyblue/format.h>
#include <skyblue/handle.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sky {

namespace detail {
class BufferState;
}

/// How shaders see a buffer. Direct3D 11 needs to know when the buffer is made.
enum class BufferKind : std::uint8_t {
    structured,  ///< StructuredBuffer<T>, RWStructuredBuffer<T>
    counted,     ///< Structured, with a counter for IncrementCounter and DecrementCounter.
    append,      ///< Structured, with a counter for AppendStructuredBuffer and its consumer.
    raw,         ///< ByteAddressBuffer, Buffer<T>, vertices, indices and indirect arguments.
};

/// Describes a buffer.
struct BufferDesc {
    std::string_view name = "buffer";
    BufferKind kind = BufferKind::structured;
    std::size_t count = 0;            ///< Elements. 0 takes the count of the data.
    std::size_t stride = 0;           ///< Bytes an element. 0 takes the data's or format's, else 4.
    Format format = Format::unknown;  ///< The elements of a Buffer<T>. Implies `raw`.
    bool writable = false;            ///< Shaders may write it. A counter implies this.
};

/// An array in GPU memory. CommandList::update changes it, as often as every frame.
class Buffer : public detail::Handle<detail::BufferState> {
public:
    /// The number of elements, and the bytes of each.
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] std::size_t stride() const;
    /// In bytes.
    [[nodiscard]] std::size_t size() const;
};

}  // namespace sky
