#pragma once

#include <skyblue/adapter.h>
#include <skyblue/capabilities.h>
#include <skyblue/command_list.h>
#include <skyblue/statistics.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sky {

namespace detail {
class DeviceState;
#ifdef NDEBUG
inline constexpr bool debug_build = false;
#else
inline constexpr bool debug_build = true;
#endif
}  // namespace detail

/// Microsoft's debug layer and the library's dearer checks. The cheap checks are always on.
struct DebugOptions {
    bool layer = detail::debug_build;  ///< Needs the Graphics Tools feature of Windows.
    bool gpu_validation = layer;
    bool break_on_error = false;
    bool warnings = true;                    ///< Logs the layer's warnings as well as its errors.
    std::vector<std::uint32_t> muted_ids{};  ///< D3D12_MESSAGE_ID or D3D11_MESSAGE_ID values.
    bool explain_empty_passes = false;       ///< Logs why a pass with draws wrote no pixel.
    /// Acts as the least hardware that Skyblue runs on, with tiny pools, and poisons recycled
    /// upload memory.
    bool least_hardware = false;
};

/// Describes a device.
struct DeviceDesc {
    Api api = Api::automatic;  ///< An explicit choice never falls back.
    /// An index, part of a name, "luid:HEX" or "warp". Empty takes the fastest.
    std::string adapter{};
    std::uint32_t frames_in_flight = 2;  ///< From 1 to 4.
    /// Keeps a copy in main memory of all data given to resources, for Device::recover.
    bool recoverable = true;
    bool hot_reload = true;           ///< Reloads shader and texture files when they change.
    double hang_timeout = 0;          ///< In seconds. 0 means 10, or 120 on a software adapter.
    std::uint64_t memory_budget = 0;  ///< In bytes. 0 follows the system's.
    DebugOptions debug{};
};

/// The targets that a pipeline variant draws to.
struct TargetFormats {
    std::vector<Format> color{};
    Format depth = Format::unknown;
    std::uint32_t samples = 1;
};

/// A GPU, through Direct3D 12 or 11. It needs no window. Any thread may create resources, record
/// and submit. Resources may outlive it. A relative path is looked up in the current folder, then
/// beside the program.
class Device {
public:
    /// Throws ErrorCode::no_adapter if none can run the chosen API.
    explicit Device(const DeviceDesc& desc = {});
    Device(Device&& other) noexcept;
    Device& operator=(Device&& other) noexcept;
    /// Waits for the GPU.
    ~Device();

    /// Never `automatic`.
    [[nodiscard]] Api api() const;
    [[nodiscard]] const Adapter& adapter() const;
    [[nodiscard]] const Capabilities& capabilities() const;
    [[nodiscard]] FormatSupport support(Format format) const;
    /// The quality levels of that sample count. 0 means that it is not supported.
    [[nodiscard]] std::uint32_t msaa_quality_levels(Format format, std::uint32_t samples) const;
    [[nodiscard]] MemoryBudget memory_budget() const;

    /// A buffer of zeros.
    [[nodiscard]] Buffer create_buffer(const BufferDesc& desc);
    /// A buffer that starts with `data`. Any further elements are zeros.
    [[nodiscard]] Buffer create_buffer(const Elements& data, const BufferDesc& desc = {});

    /// A mesh with one vertex stream.
    [[nodiscard]] Mesh create_mesh(const Stream& vertices, const Stream& indices = {},
                                   const MeshDesc& desc = {});
    /// A mesh with several, which needs `desc.layout`.
    [[nodiscard]] Mesh create_mesh(std::span<const Stream> streams, const Stream& indices,
                                   const MeshDesc& desc);

    /// A texture of zeros, or of depth 1.
    [[nodiscard]] Texture create_texture(const TextureDesc& desc);
    /// A texture from the tightly packed top level of each layer. Lower levels are generated.
    [[nodiscard]] Texture create_texture(const TextureDesc& desc, const Elements& texels);
    /// A texture with the shape and texels of an image.
    [[nodiscard]] Texture create_texture(const Image& image, const TextureOptions& options = {});
    /// A texture from any file that `load_image` reads.
    [[nodiscard]] Texture load_texture(const Path& file, const TextureOptions& options = {});
    /// The same for many files, on all cores.
    [[nodiscard]] std::vector<Texture> load_textures(std::span<const Path> files,
                                                     const TextureOptions& options = {});
    /// Returns at once, with a texture that shows `placeholder`, or grey. The file is decoded in
    /// the background, and a later `begin_frame` swaps it in. If that fails, the error is logged.
    [[nodiscard]] Texture load_texture_async(const Path& file, const TextureOptions& options = {},
                                             const Image& placeholder = {});
    /// How far `load_texture_async` has come.
    [[nodiscard]] LoadProgress load_progress() const;
    /// Waits for all those files, and swaps them in.
    void finish_loading();

    /// Compiles an HLSL file. It is a compute pipeline if it has a compute entry and no other.
    [[nodiscard]] Pipeline load_pipeline(const Path& file, const PipelineDesc& desc = {});
    /// Compiles HLSL text.
    [[nodiscard]] Pipeline create_pipeline(std::string_view hlsl, const PipelineDesc& desc = {});
    /// Takes shaders that are compiled already.
    [[nodiscard]] Pipeline create_pipeline(CompiledShader shader, const PipelineDesc& desc = {});
    [[nodiscard]] Pipeline create_pipeline(const Bytecode& stages, const PipelineDesc& desc = {});

    /// Makes the variant that such draws need now, not in mid-frame. Any thread may call it.
    /// Leave out what a mesh-less draw or a dispatch does not have.
    void prepare(const Material& material, const Mesh& mesh = {},
                 const TargetFormats& targets = {});

    /// Merges draws and uploads their objects, once. The list is not needed afterwards.
    [[nodiscard]] Bundle create_bundle(const DrawList& draws, Order order = Order::free);

    /// Starts a list.
    [[nodiscard]] CommandList record(Queue queue = Queue::direct);
    /// Runs a list after all that were submitted before, and leaves it empty.
    void submit(CommandList& list);
    /// Runs lists in this order.
    void submit(std::span<CommandList> lists);
    /// Waits until the GPU has done all that was submitted.
    void wait_idle();

    /// Reads one level of one layer, and waits for it. CommandList::read does not wait.
    [[nodiscard]] Image read(const TextureView& view);
    /// Reads a buffer, and waits for it.
    template <Plain T>
    [[nodiscard]] std::vector<T> read(const Buffer& buffer) {
        CommandList list = record();
        const Readback result = list.read(buffer);
        submit(list);
        return result.as<T>();
    }

    /// Waits until fewer than `frames_in_flight` frames are unfinished, then swaps in reloaded
    /// files. `sky::run` calls this and `end_frame`; a loop of your own should too.
    void begin_frame();
    /// Marks the end of a frame's submissions.
    void end_frame();
    /// Waits as `begin_frame` would, but gives up and returns false if this thread gets a window
    /// message first.
    bool wait_for_frame_or_message();

    /// Sets the size that `TextureDesc::window_scale` refers to. `sky::run` does so.
    void set_window_size(Size size);
    [[nodiscard]] Size window_size() const;

    /// Makes the device again after ErrorCode::device_lost, on another adapter if need be. Handles
    /// stay valid, and hold what the CPU gave them; what the GPU wrote is zeros. Lists that were
    /// being recorded are void. No other thread may use the device or its resources meanwhile.
    void recover();

    /// Lets the system take a resource's video memory, once the GPU has done with it. Its next use
    /// restores it. Small resources share memory, and leave and return together.
    void evict(const Texture& texture);
    void evict(const Buffer& buffer);
    /// Restores it ahead of that use.
    void restore(const Texture& texture);
    void restore(const Buffer& buffer);
    /// Frees pooled memory now. Otherwise it goes after two seconds without use.
    void trim();

    /// The counts of work and memory, which are always kept.
    [[nodiscard]] Statistics statistics() const;
    /// Starts or stops timing passes and scopes.
    void set_profiling(bool on);
    /// The scopes of the newest frame that the GPU has finished, in the order that they began.
    [[nodiscard]] std::vector<ScopeTime> scope_times() const;
    /// Writes the scopes of the last 1,000 profiled frames as a Chrome trace.
    void save_trace(const Path& file) const;

private:
    friend struct DeviceInternals;
    std::shared_ptr<detail::DeviceState> state_;
};

}  // namespace sky
