#include <skyblue/device.h>

#include <future>

#include "support/support.h"

namespace {

using Float4 = std::array<float, 4>;
using Words = std::vector<std::uint32_t>;

constexpr std::array<std::array<float, 2>, 3> triangle{{{0, 0}, {0, 1}, {1, 0}}};
constexpr std::uint32_t workers = 4;

/// What all threads use, and what they race to use first.
struct Shared {
    explicit Shared(sky::Device& gpu)
        : mesh(gpu.create_mesh(triangle)),
          texture(gpu.create_texture({.size = {4, 4}})),
          follower(gpu.create_texture({.window_scale = 1})),
          target(gpu.create_texture({.size = {8, 8}, .target = true})),
          words(gpu.create_buffer({.kind = sky::BufferKind::raw, .count = 64, .writable = true})),
          material(gpu.create_pipeline("painter"), {{"source", follower}}),
          kernel(gpu.create_pipeline("kernel"), {{"words", words}, {"Tint", Float4{}}}) {
        sky::DrawList draws;
        draws.draw(mesh, material, Float4{});
        bundle = gpu.create_bundle(draws);
    }

    sky::Mesh mesh;
    sky::Texture texture;
    sky::Texture follower;
    sky::Texture target;
    sky::Buffer words;
    sky::Material material;
    sky::Material kernel;
    sky::Bundle bundle;
};

/// Draws 12 objects, with shared things and with new ones that it drops at once.
void draw(sky::Device& gpu, sky::CommandList& list, const Shared& shared, bool grouped) {
    const sky::Material own(gpu.create_pipeline("painter", {.depth = sky::Depth::less}),
                            {{"source", gpu.create_texture({.size = {2, 2}})}});
    const sky::Mesh mesh = gpu.create_mesh(triangle);
    gpu.prepare(shared.material, mesh, {.color = {sky::Format::rgba16_float}});
    sky::Pass pass = list.render({.targets = shared.target,
                                  .depth = true,
                                  .order = grouped ? sky::Order::free : sky::Order::kept});
    pass.set("Tint", Float4{});
    for (int i = 0; i < 5; ++i) {
        pass.draw(shared.mesh, own, Float4{});
        pass.draw(mesh, shared.material, Float4{});
    }
    pass.draw(list.transient_mesh(triangle), own, Float4{});
    pass.draw(shared.bundle);
}

/// Returns false if it read back other data than it wrote.
bool do_job(sky::Device& gpu, const Shared& shared, std::uint32_t number) {
    const auto queue = static_cast<sky::Queue>(number % 3);
    // Some are large enough for a list of their own, on the copy queue.
    Words data(number % 5 == 0 ? 9000 : 10, number);
    sky::CommandList list = gpu.record(queue);
    const sky::Buffer buffer = gpu.create_buffer(data);
    data[3] = ~number;
    list.update(buffer, std::span(data).subspan(3, 1), 3 * sizeof(number));
    list.update(shared.words, std::span(data).first(4));
    list.update(shared.texture, Words(16));
    if (queue != sky::Queue::copy)
        list.dispatch(shared.kernel, sky::groups(1), {{"source", shared.texture}});
    if (queue == sky::Queue::direct) draw(gpu, list, shared, number % 2 == 0);
    const sky::Readback result = list.read(buffer);

    sky::CommandList discarded = gpu.record();
    draw(gpu, discarded, shared, false);
    discarded = {};

    if (number % 4 == 0) list.close();
    gpu.submit(list);
    // Half of the jobs never wait.
    if (number % 2 == 0 && !result.ready()) return true;
    return result.as<std::uint32_t>() == data;
}

/// What a main loop and a tool would do meanwhile.
void run_frames(sky::Device& gpu, const Shared& shared, const std::atomic<bool>& done) {
    for (std::uint32_t frame = 0; !done; ++frame) {
        gpu.begin_frame();
        gpu.set_profiling(frame % 2 == 0);
        gpu.set_window_size({8 + frame % 3, 8});
        static_cast<void>(gpu.statistics());
        static_cast<void>(gpu.scope_times());
        if (frame % 8 == 0) gpu.trim();
        if (frame % 16 == 0) gpu.evict(shared.words);
        gpu.end_frame();
    }
}

}  // namespace

TEST_CASE("threads create, record, submit, read and drop side by side") {
    constexpr std::uint32_t generations = 10;
    constexpr std::uint32_t jobs = 30;
    sky::Device gpu({.debug = {.least_hardware = true}});
    gpu.set_window_size({8, 8});
    for (std::uint32_t generation = 0; generation < generations; ++generation) {
        const Shared shared(gpu);
        std::atomic<bool> done = false;
        auto frames = std::async(std::launch::async, [&] { run_frames(gpu, shared, done); });
        std::array<std::future<std::uint32_t>, workers> results;
        for (std::uint32_t worker = 0; worker < workers; ++worker) {
            results.at(worker) = std::async(std::launch::async, [&, worker] {
                std::uint32_t right = 0;
                for (std::uint32_t job = 0; job < jobs; ++job)
                    right += do_job(gpu, shared, worker * jobs + job) ? 1 : 0;
                return right;
            });
        }
        for (const auto& result : results) result.wait();
        done = true;
        frames.get();
        for (auto& result : results) CHECK(result.get() == jobs);
    }
    gpu.wait_idle();
    CHECK(gpu.statistics().total.objects == generations * workers * (jobs / 3) * 12);
    gpu.trim();
    CHECK(gpu.statistics().resource_bytes == 0);
}

TEST_CASE("resources may be dropped on other threads while their device closes") {
    for (int attempt = 0; attempt < 20; ++attempt) {
        std::future<bool> holder;
        sky::Device gpu;
        gpu.set_window_size({8, 8});
        auto shared = std::make_unique<Shared>(gpu);
        REQUIRE(do_job(gpu, *shared, 3));
        holder = std::async(std::launch::async, [held = std::move(shared)]() mutable {
            return std::exchange(held, nullptr)->words.count() == 64;
        });
        gpu = sky::Device();
        CHECK(holder.get());
    }
}
