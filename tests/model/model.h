#pragma once

#include <skyblue/device.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

// The CPU's picture of what a device holds. All data is 32-bit words, so every result is exact.
// Only the step that makes an object writes its handle, and only planning touches the rest.
namespace model {

using Word = std::uint32_t;
using Words = std::vector<Word>;

/// How shaders see a resource. shaders.cpp knows these by number.
enum class Kind : std::uint8_t { raw, structured, texture, append };

/// What a program makes. Lists of one round record side by side, so each sees only its own.
struct Item {
    std::string name;
    std::uint32_t round = 0;
    std::uint32_t list = 0;
};

/// A buffer, which is one row, or a texture of `r32_uint`.
struct Resource : Item {
    Kind kind = Kind::raw;
    sky::Shape shape{.format = sky::Format::r32_uint};
    bool writable = false;
    bool target = false;
    std::vector<Words> parts;  ///< Each layer's mips, then the next layer.
    Word counter = 0;
    sky::Buffer buffer;
    sky::Texture texture;
};

/// A buffer, or one level of one layer.
struct Place {
    std::shared_ptr<Resource> resource;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0;

    explicit operator bool() const { return resource != nullptr; }
    friend bool operator==(const Place&, const Place&) = default;

    [[nodiscard]] Kind kind() const { return resource->kind; }
    [[nodiscard]] bool is_texture() const { return kind() == Kind::texture; }
    [[nodiscard]] sky::Region whole() const { return resource->shape.region(mip); }
    [[nodiscard]] Words& words() const {
        return resource->parts[layer * resource->shape.mips + mip];
    }
    [[nodiscard]] Word count() const { return static_cast<Word>(words().size()); }
    /// What `fetch` gives in HLSL.
    [[nodiscard]] Word fetch(Word index) const { return words()[index % count()]; }

    [[nodiscard]] sky::TextureView view() const { return resource->texture.mip(mip).layer(layer); }
    [[nodiscard]] sky::Value value() const {
        return is_texture() ? sky::Value(view()) : sky::Value(resource->buffer);
    }
};

/// A mesh of points. A vertex is one word.
struct Points : Item {
    Place vertices;
    Words indices;  ///< Empty if it has none.
    bool short_indices = false;
    sky::Mesh mesh;
};

/// A material with a source of its own.
struct Look : Item {
    Place source;
    sky::Material material;
};

/// Objects in a row with one mesh and one material. An object is one word.
struct Run {
    std::shared_ptr<Points> points;
    std::shared_ptr<Look> look;
    Words objects;
};

struct Replay : Item {
    std::vector<Run> runs;
    sky::Bundle bundle;
};

}  // namespace model
