#pragma once

#include <skyblue/pass.h>
#include <skyblue/readback.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace sky {

/// Where a list runs. Waits between queues follow from the resources used. Direct3D 11 has one
/// queue and runs all three on it.
enum class Queue : std::uint8_t {
    direct,   ///< Everything.
    compute,  ///< Dispatches and copies.
    copy,     ///< Updates, copies and reads.
};

/// The size of a dispatch. Make one with `threads` or `groups`.
struct Grid {
    std::uint32_t x;
    std::uint32_t y;
    std::uint32_t z;
    bool in_threads;
};

/// At least this many threads: rounded up to whole groups of the shader's `numthreads`.
constexpr Grid threads(std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1) noexcept {
    return {x, y, z, true};
}

/// At least one thread for each pixel.
constexpr Grid threads(Size size) noexcept { return threads(size.width, size.height); }

/// This many thread groups.
constexpr Grid groups(std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1) noexcept {
    return {x, y, z, false};
}

/// Work for the GPU, from Device::record, which runs once it is submitted. Commands take effect in
/// the order written, also in the middle of a pass. One thread at a time may use a list.
class CommandList {
public:
    CommandList() = default;
    CommandList(CommandList&& other) noexcept;
    CommandList& operator=(CommandList&& other) noexcept;
    /// Discards what was not submitted.
    ~CommandList();

    /// Starts a pass, and ends the one before.
    Pass render(const PassDesc& desc = {});

    /// The target of passes that name none.
    void set_default_target(const Texture& target);

    /// Runs a compute pipeline. `bindings` add to the material's own, as Pass::set does.
    void dispatch(const Material& kernel, Grid grid, Bindings bindings = {});

    /// The same with three group counts from a raw buffer, from byte `offset`.
    void dispatch_indirect(const Material& kernel, const Buffer& arguments, std::size_t offset = 0,
                           Bindings bindings = {});

    /// Overwrites part of a buffer, from byte `offset`. Earlier draws still see the old data.
    void update(const Buffer& buffer, const Elements& data, std::size_t offset = 0);

    /// Overwrites a region of one level of one layer. A `row_pitch` of 0 means tightly packed.
    void update(const TextureView& view, const Elements& texels, const Region& region = {},
                std::size_t row_pitch = 0);

    /// Copies `size` bytes, by default all from `source_offset` on.
    void copy(const Buffer& source, const Buffer& target, std::size_t source_offset = 0,
              std::size_t target_offset = 0, std::size_t size = std::dynamic_extent);

    /// Copies all levels and layers of a view to another of equal size and format family.
    void copy(const TextureView& source, const TextureView& target);

    /// Copies a region of one level of one layer to the position `x`, `y`, `z` of another.
    void copy(const TextureView& source, const Region& region, const TextureView& target,
              std::uint32_t x = 0, std::uint32_t y = 0, std::uint32_t z = 0);

    /// Averages the samples of a colour target, in linear light.
    void resolve(const TextureView& source, const TextureView& target);

    /// Fills all lower levels from the top one, in linear light. The texture must be writable or
    /// a target. In a format that shaders cannot write they are drawn, which ends the open pass.
    void generate_mips(const Texture& texture);

    /// Sets the counter of a `counted` or `append` buffer. At first it is 0.
    void set_counter(const Buffer& buffer, std::uint32_t value);

    /// Writes that counter, 4 bytes, into a buffer: into indirect arguments, say.
    void copy_counter(const Buffer& source, const Buffer& target, std::size_t target_offset = 0);

    /// Reads `size` bytes back, by default all from `offset` on.
    [[nodiscard]] Readback read(const Buffer& buffer, std::size_t offset = 0,
                                std::size_t size = std::dynamic_extent);

    /// Reads a region of one level of one layer back. Depth comes back as `r32_float`, with
    /// no stencil.
    [[nodiscard]] Readback read(const TextureView& view, const Region& region = {});

    /// A mesh for this list alone, for geometry that is new every frame.
    [[nodiscard]] Mesh transient_mesh(const Elements& vertices, const Elements& indices = {},
                                      const MeshDesc& desc = {});

    /// Opens a named scope, which tools such as PIX show and the profiler times. Scopes nest, and
    /// each pass is one already.
    void begin_scope(std::string_view name);
    void end_scope();

    /// Ends the recording and does the work of translating it, on this thread. Optional: call it
    /// on worker threads, so that Device::submit has little left to do.
    void close();

private:
    friend struct ListInternals;
    std::shared_ptr<detail::Recorder> recorder_;
};

}  // namespace sky
