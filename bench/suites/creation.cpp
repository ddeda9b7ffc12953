// Creating buffers, textures, meshes and materials, and resizing targets.
#include <algorithm>

#include "draws/scene.h"
#include "harness/frame_work.h"
#include "suites/suites.h"

namespace bench {
namespace {

constexpr sky::Format plain_format = sky::Format::rgba8_unorm;

// A run makes `count` things. Dropping them again is not timed, here or in the baselines.
template <class Thing>
class CreateWork final : public FrameWork {
public:
    CreateWork(sky::Device& device, std::size_t count, std::function<Thing()> make)
        : FrameWork(device), count_(count), make_(std::move(make)) {}

    void prepare() override {
        things_.clear();
        gpu().wait_idle();
    }

    Digest result() override {
        if constexpr (std::is_same_v<Thing, sky::Texture>) {
            return hash_texels(things_.back());
        } else if constexpr (std::is_same_v<Thing, sky::Mesh>) {
            return hash_buffer(things_.back().indices());
        } else if constexpr (std::is_same_v<Thing, sky::Buffer>) {
            return hash_buffer(things_.back());
        } else {
            return {};
        }
    }

private:
    void record(sky::CommandList& /*list*/) override {
        for (std::size_t i = 0; i < count_; ++i) things_.push_back(make_());
    }

    std::size_t count_;
    std::function<Thing()> make_;
    std::vector<Thing> things_;
};

template <class Make>
WorkPtr create_each(Session& session, std::size_t count, Make make) {
    return std::make_unique<CreateWork<decltype(make())>>(session.gpu(), count, std::move(make));
}

class ResizeWork final : public FrameWork {
public:
    ResizeWork(sky::Device& device, sky::Size size) : FrameWork(device), size_(size) {
        device.set_window_size(size);
        target_ =
            device.create_texture({.window_scale = 1, .format = plain_format, .target = true});
    }

    // Another size, in use, for the run to change.
    void prepare() override {
        std::swap(size_, other_size_);
        submit();
        finish();
        std::swap(size_, other_size_);
    }
    Digest result() override { return hash_texels(target_); }

private:
    void record(sky::CommandList& list) override {
        gpu().set_window_size(size_);
        list.render({.targets = target_, .clear = sky::colors::black, .depth = true});
    }

    sky::Size size_;
    sky::Size other_size_{size_.width - 1, size_.height - 1};
    sky::Texture target_;
};

Unit microseconds_each(std::string_view name, std::uint32_t count) { return {name, 1e6 / count}; }

void run_buffers(Session& session) {
    const std::uint32_t count = session.sized(10'000, 20);
    const std::vector<std::byte> data = make_noise(256);
    const std::vector<Bytes> contents(count, data);
    session.run({create_each(session, count,
                             [&] { return session.gpu().create_buffer(data, {.stride = 16}); }),
                 session.baselines().create_buffers(contents)},
                microseconds_each("us/buffer", count));
}

WorkPtr create_textures(Session& session, const Picture& picture, std::uint32_t count) {
    return create_each(session, count, [&] {
        return session.gpu().create_texture({.size = picture.size, .format = plain_format},
                                            picture.texels);
    });
}

void run_textures(Session& session, std::uint32_t full_count, std::uint32_t side, Staging staging) {
    const std::uint32_t count = session.sized(full_count, 20);
    const Picture picture({side, side});
    session.run({create_textures(session, picture, count),
                 session.baselines().create_textures(picture, count, staging)},
                microseconds_each("us/texture", count));
}

enum class Source : std::uint8_t { image, array };

void run_large_texture(Session& session, Source source) {
    const std::uint32_t side = session.sized(4096, 128);
    const Picture picture({side, side});
    sky::Image image({.format = plain_format, .width = side, .height = side});
    std::ranges::copy(picture.bytes(), image.edit().begin());
    session.run_frames(
        {source == Source::array
             ? create_textures(session, picture, 1)
             : create_each(session, 1,
                           [&] { return session.gpu().create_texture(image, {.mips = false}); }),
         session.baselines().create_textures(picture, 1, Staging::each),
         session.baselines().write_upload_memory(picture.bytes())},
        milliseconds);
}

void run_meshes(Session& session, std::uint32_t full_count, std::uint32_t full_vertices) {
    const std::uint32_t count = session.sized(full_count, 20);
    const std::uint32_t vertex_count = session.sized(full_vertices, 1200);
    const std::vector<Vertex> vertices(vertex_count);
    std::vector<std::uint32_t> indices(std::size_t{3} * vertex_count);
    for (std::uint32_t i = 0; i < indices.size(); ++i) indices[i] = (i / 3 + i % 3) % vertex_count;
    std::vector<Bytes> contents;
    for (std::uint32_t i = 0; i < count; ++i)
        contents.insert(contents.end(),
                        {as_bytes(std::span(vertices)), as_bytes(std::span(indices))});
    session.run(
        {create_each(session, count, [&] { return session.gpu().create_mesh(vertices, indices); }),
         session.baselines().create_buffers(contents)},
        microseconds_each("us/mesh", count));
}

void run_materials(Session& session, std::uint32_t full_count) {
    const std::uint32_t count = session.sized(full_count, 20);
    sky::Device& gpu = session.gpu();
    const sky::Pipeline pipeline = gpu.create_pipeline(chain_hlsl);
    const sky::Texture texture = gpu.create_texture({.size = {1, 1}});
    session.run({create_each(session, count,
                             [&] { return sky::Material(pipeline, {{"source", texture}}); }),
                 session.baselines().create_views(count)},
                nanoseconds_each("ns/material", count));
}

void run_resize(Session& session, sky::Size full_size) {
    const sky::Size size{session.sized(full_size.width, 64), session.sized(full_size.height, 64)};
    session.run({std::make_unique<ResizeWork>(session.gpu(), size),
                 session.baselines().resize_targets(size)},
                microseconds);
}

}  // namespace

void add_creation_benchmarks(Benchmarks& all) {
    add(all, "create/buffers", run_buffers);
    add(all, "create/textures", run_textures, 10'000U, 16U, Staging::shared);
    add(all, "upload/small", run_textures, 1'000U, 64U, Staging::each);
    add(all, "upload/large", run_large_texture, Source::image);
    add(all, "wide/create-texture/large", run_large_texture, Source::array);
    add(all, "wide/create-mesh/small", run_meshes, 500U, cube_vertices);
    add(all, "wide/create-mesh/large", run_meshes, 1U, 1'000'000U);
    add(all, "wide/create-material/few", run_materials, 1'000U);
    add(all, "wide/create-material/many", run_materials, 100'000U);
    add(all, "wide/resize/small", run_resize, sky::Size{320, 200});
    add(all, "wide/resize/large", run_resize, sky::Size{3840, 2160});
}

}  // namespace bench
