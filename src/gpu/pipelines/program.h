#pragma once

#include <list>
#include <mutex>

#include "backend/objects.h"
#include "gpu/object.h"
#include "gpu/resources/geometry.h"

namespace sky::detail {

class Program;

/// A cut-down form of a pipeline that writes nothing. Each adds one test to the one before, so the
/// first to pass no sample names the test that an empty pass fails.
enum class Probe : std::uint8_t { none, on_screen, in_depth_range, facing, not_discarded };

/// A program's bindings, for one choice of which views its material holds.
class Layout final : public Object {
public:
    /// A native pipeline.
    struct Variant {
        const VertexLayout* vertices = nullptr;
        backend::Formats formats{};
        Probe probe = Probe::none;
        std::unique_ptr<backend::Pipeline> pipeline;
    };

    Layout(const Program& program, std::vector<bool> in_material);

    /// Checks that the three fit each other, and makes the variant if it is new: that is counted in
    /// `compiles`. Compute has no vertices. The names are for messages.
    const Variant& variant(const VertexLayout* vertices, const backend::Formats& formats,
                           Probe probe, std::string_view mesh_name, std::string_view pass_name,
                           std::uint64_t& compiles);

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const std::vector<bool>& in_material() const { return in_material_; }
    /// The slots of a table, in its order. An unbounded array comes last.
    [[nodiscard]] std::span<const shader::Slot* const> table(std::size_t index) const {
        return tables_.at(index);
    }
    [[nodiscard]] bool inline_objects() const { return native_->inline_objects; }

private:
    const Program& program_;
    std::vector<bool> in_material_;
    std::array<std::vector<const shader::Slot*>, 2> tables_;
    std::unique_ptr<backend::Layout> native_;
    std::mutex mutex_;
    std::list<Variant> variants_;
};

/// Compiled shaders with fixed state. It never changes: a reload makes a new one.
class Program final : public Object {
public:
    Program(DeviceState& owner, shader::Program compiled, const backend::FixedState& fixed,
            std::string object_cbuffer);

    void lose() noexcept override { layouts_.clear(); }

    [[nodiscard]] const std::string& name() const { return code.name; }
    [[nodiscard]] bool is_compute() const { return code.has(shader::Stage::compute); }
    /// Whether the source has this name, used or not. Bare bytecode may have had any.
    [[nodiscard]] bool declares(std::string_view binding) const;
    /// The names that a value can be given to.
    [[nodiscard]] std::vector<std::string_view> binding_names() const;

    /// `in_material` has a flag for each slot.
    Layout& layout(const std::vector<bool>& in_material);
    /// Throws unless a draw's per-object data has the right size.
    void check_object_size(std::uint32_t size) const;

    const shader::Program code;
    const backend::FixedState state;
    const std::string object_cbuffer_name;
    const shader::Slot* object_slot = nullptr;
    std::uint32_t object_input_size = 0;
    std::vector<const shader::Slot*> constant_slots;  ///< All but `object_slot`.
    std::vector<const shader::Slot*> sampler_slots;
    std::vector<std::optional<Sampler>> named_samplers;  ///< One for each of those.
    bool writes = false;
    bool keeps_place = false;  ///< Its draws depend on their order.

private:
    void check_limits() const;

    std::mutex mutex_;
    std::list<Layout> layouts_;
};

}  // namespace sky::detail
