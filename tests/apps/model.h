#pragma once

#include <skyblue/elements.h>
#include <skyblue/image.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/support.h"

namespace test {

/// Builds a glTF file. Each call returns the index of what it adds.
class Model {
public:
    /// Adds an item, given as JSON, to a top-level list such as "nodes".
    std::size_t add(std::string_view list, std::string_view json);
    /// Sets any other top-level member.
    void set(std::string_view key, std::string_view json);

    /// `extra` is more members, each after a comma.
    std::size_t view(const sky::Elements& data, std::string_view extra = {});
    /// An accessor of floats, `width` to an element.
    std::size_t floats(const std::vector<float>& values, std::size_t width);
    std::size_t indices(const std::vector<std::uint16_t>& values);
    /// A node with a mesh of one primitive, whose members these are.
    std::size_t object(std::string_view primitive, std::string_view node_extra = {});

    /// The JSON, with its buffer at `uri`.
    [[nodiscard]] std::string gltf(std::string_view uri) const;
    [[nodiscard]] std::string glb() const;
    [[nodiscard]] const std::string& buffer() const { return buffer_; }

private:
    struct List {
        std::string name;
        std::string items{};
        std::size_t count = 0;
    };

    std::vector<List> lists_;
    std::string members_;
    std::string buffer_;
};

/// An image of 8-bit RGBA, `width` pixels to a row.
sky::Image picture(std::uint32_t width, const std::vector<sky::Rgba8>& pixels);

}  // namespace test
