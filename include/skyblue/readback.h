#pragma once

#include <skyblue/elements.h>
#include <skyblue/handle.h>
#include <skyblue/image.h>

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace sky {

namespace detail {
class ReadbackState;
}

/// Data on its way back from the GPU. Poll `ready` and nothing stalls; the other calls wait.
class Readback : public detail::Handle<detail::ReadbackState> {
public:
    /// True once the list was submitted and the GPU has run it.
    [[nodiscard]] bool ready() const;

    /// The data, tightly packed. It lives as long as this readback.
    [[nodiscard]] std::span<const std::byte> bytes() const;

    /// The data of a texture.
    [[nodiscard]] Image image() const;

    /// A copy of the data as whole elements.
    template <Plain T>
    [[nodiscard]] std::vector<T> as() const {
        const std::span<const std::byte> data = bytes();
        std::vector<T> elements(data.size() / sizeof(T));
        if (!elements.empty())
            std::memcpy(elements.data(), data.data(), elements.size() * sizeof(T));
        return elements;
    }
};

}  // namespace sky
