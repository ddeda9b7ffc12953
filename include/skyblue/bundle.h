#pragma once

#include <skyblue/elements.h>
#include <skyblue/handle.h>
#include <skyblue/material.h>
#include <skyblue/mesh.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sky {

namespace detail {
class BundleState;
}

/// Whether draws must reach the GPU in the order written.
enum class Order : std::uint8_t {
    kept,  ///< Only neighbours with equal mesh and material are merged.
    /// Draws are grouped by material and mesh. Blended and stencilled draws keep their place, and
    /// nothing moves past them.
    free,
};

/// Collects the draws of a bundle, for Device::create_bundle.
class DrawList {
public:
    /// Consecutive objects with one mesh and one material.
    struct Run {
        Mesh mesh;
        Material material;
        std::size_t offset = 0;  ///< Of the first object in `objects()`.
        std::uint32_t object_size = 0;
        std::uint32_t count = 0;
    };

    /// As Pass::draw.
    template <Plain Object>
    void draw(const Mesh& mesh, const Material& material, const Object& object) {
        add(mesh, material, {&object, 1, sizeof(Object)});
    }
    void draw(const Mesh& mesh, const Material& material) { add(mesh, material, {}); }

    /// What was drawn so far, and the bytes of all its objects.
    [[nodiscard]] const std::vector<Run>& runs() const noexcept { return runs_; }
    [[nodiscard]] const std::vector<std::byte>& objects() const noexcept { return objects_; }

private:
    void add(const Mesh& mesh, const Material& material, const Elements& object);

    std::vector<Run> runs_;
    std::vector<std::byte> objects_;
};

/// Draws that are merged once and kept in GPU memory. Any pass can replay them, with the values
/// that it has set, at a cost that does not grow with the number of objects.
class Bundle : public detail::Handle<detail::BundleState> {};

}  // namespace sky
