#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

namespace sky {

namespace detail {
template <class T>
concept Contiguous = requires(const T& container) { std::span(container); };
template <class T>
concept Bitwise = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;
}  // namespace detail

/// An array, vector or span of values that can be copied to the GPU byte for byte.
template <class T>
concept PlainArray =
    detail::Contiguous<T> &&
    detail::Bitwise<typename decltype(std::span(std::declval<const T&>()))::value_type>;

/// A value that can be copied to the GPU byte for byte. A span is not one: it is an address.
template <class T>
concept Plain = detail::Bitwise<T> && !requires { typename T::element_type; };

/// A borrowed array of plain values. Any array, vector or span converts to it.
class Elements {
public:
    Elements() = default;

    /// `count` elements of `stride` bytes each.
    Elements(const void* data, std::size_t count, std::size_t stride) noexcept
        : data_(static_cast<const std::byte*>(data)), count_(count), stride_(stride) {}

    /// All elements of an array, which must outlive this object.
    template <PlainArray Array>
    Elements(const Array& array) noexcept
        : Elements(std::span(array).data(), std::span(array).size(), sizeof(array[0])) {}

    /// The number of elements, the bytes of each, and the bytes of all.
    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    [[nodiscard]] std::size_t stride() const noexcept { return stride_; }
    [[nodiscard]] std::span<const std::byte> bytes() const noexcept {
        return {data_, count_ * stride_};
    }

private:
    const std::byte* data_ = nullptr;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
};

}  // namespace sky
