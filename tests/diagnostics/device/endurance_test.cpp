#include <skyblue/native.h>

#include "base/text.h"
#include "diagnostics/device/process.h"
#include "gpu/scene.h"

namespace {

/// Each live Direct3D object holds a reference to its device.
unsigned long count_native_objects(const sky::Device& gpu) {
    IUnknown* device = gpu.api() == sky::Api::d3d12
                           ? static_cast<IUnknown*>(sky::native::d3d12_device(gpu))
                           : sky::native::d3d11_device(gpu);
    device->AddRef();
    return device->Release();
}

/// Frames that create and drop every kind of resource, resize, and edit a shader.
class Churn : public test::Scene {
public:
    explicit Churn(sky::Device& device) : Scene(device) {
        gpu.set_window_size({16, 16});
        target = gpu.create_texture(
            {.window_scale = 1, .format = sky::Format::rgba8_unorm, .target = true});
        write_shader(0);
        edited_ = gpu.load_pipeline(folder_.path("churn.hlsl"), {.depth = sky::Depth::less});
    }

    void run(std::uint32_t frames) {
        for (const std::uint32_t end = frame_ + frames; frame_ < end; ++frame_) {
            if (frame_ % 10 == 0) gpu.set_window_size({16 + frame_ % 50, 16});
            if (frame_ % 250 == 0) write_shader(frame_);
            gpu.begin_frame();
            record();
            const sky::Readback result = list.read(target, {.width = 1, .height = 1});
            submit();
            gpu.end_frame();
            if (frame_ % 50 == 0) test::check_pixel(result.image(), 0, 0, test::red);
        }
    }

    /// Brings the device to the same state each time, with its pools empty.
    void settle() {
        run(50);
        list = {};
        gpu.wait_idle();
        gpu.trim();
        held = gpu.statistics();
        usage = test::process_usage();
        native_objects = count_native_objects(gpu);
        list = gpu.record();
    }

    sky::Statistics held;
    test::ProcessUsage usage;
    unsigned long native_objects = 0;

private:
    void write_shader(std::uint32_t version) const {
        folder_.write("churn.hlsl",
                      sky::concat(test::box_vertex_shader, "Texture2D albedo; SamplerState smooth;",
                                  "StructuredBuffer<float4> tint;"
                                  "float4 ps(Varyings v) : SV_Target {"
                                  "return tint[0] * albedo.SampleLevel(smooth, v.uv, ",
                                  version, "); }"));
    }

    void record() {
        const sky::Mesh mesh = gpu.create_mesh(test::corners, test::corner_indices);
        const sky::Sampler sampler{.max_lod = static_cast<float>(frame_ % 5000)};
        const sky::Material material(edited_, {{"albedo", solid(test::red)}, {"smooth", sampler}});
        sky::DrawList draws;
        draws.draw(mesh, material, test::Box{});
        sky::Pass pass = begin({.depth = true});
        pass.set("tint", gpu.create_buffer(std::vector(1 + frame_ % 7, sky::colors::white)));
        pass.draw(gpu.create_bundle(draws));
        pass.draw(list.transient_mesh(test::corners), material, test::Box{});
    }

    test::TempFolder folder_;
    sky::Pipeline edited_;
    std::uint32_t frame_ = 0;
};

}  // namespace

// `--frames 100000` is the long form.
TEST_CASE("memory, descriptors and handles stay flat over many frames") {
    const std::string frames_option(test::option("frames"));
    const auto frames =
        static_cast<std::uint32_t>(frames_option.empty() ? 500 : std::stoul(frames_option));
    std::uint32_t reloads = 0;
    const sky::LogSink sink = sky::set_log_sink([&](sky::Severity, std::string_view message) {
        if (message.starts_with("Reloaded")) ++reloads;
    });
    sky::Device gpu(test::device_desc());
    Churn churn(gpu);
    churn.run(450);
    churn.settle();
    const sky::Statistics held = churn.held;
    const test::ProcessUsage usage = churn.usage;
    const unsigned long native_objects = churn.native_objects;
    churn.run(frames / 50 * 50);
    churn.settle();
    sky::set_log_sink(sink);

    const auto change = [](std::string_view name, auto before, auto after) {
        return sky::concat(", ", name, " ", before, " -> ", after);
    };
    MESSAGE(frames, " frames, ", reloads, " reloads",
            change("objects", held.live_objects, churn.held.live_objects),
            change("native objects", native_objects, churn.native_objects),
            change("descriptors", held.descriptors, churn.held.descriptors),
            change("resource bytes", held.resource_bytes, churn.held.resource_bytes),
            change("heap bytes", usage.heap_bytes, churn.usage.heap_bytes),
            change("private bytes", usage.private_bytes, churn.usage.private_bytes),
            change("handles", usage.handles, churn.usage.handles));
    // A reload may have come just before either count, with two versions of a program alive.
    CHECK(churn.held.live_objects <= held.live_objects + 2);
    CHECK(churn.native_objects <= native_objects + 8);
    CHECK(churn.held.descriptors == held.descriptors);
    CHECK(churn.held.resource_bytes == held.resource_bytes);
    CHECK(churn.held.upload_bytes == held.upload_bytes);
    CHECK(churn.held.recovery_bytes == held.recovery_bytes);
    CHECK(churn.usage.handles <= usage.handles + 2);
    CHECK(churn.usage.heap_bytes - usage.heap_bytes < 16'384);
    // Wine's Direct3D 11 keeps about 160 bytes of each object that was ever made, with or without
    // Skyblue, and a frame here makes several.
    const std::int64_t kept_by_wine =
        gpu.api() == sky::Api::d3d11 ? std::int64_t{1200} * frames : 0;
    CHECK(churn.usage.private_bytes - usage.private_bytes < 64'000'000 + kept_by_wine);
}
