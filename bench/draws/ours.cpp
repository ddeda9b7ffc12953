#include "draws/ours.h"

#include <algorithm>
#include <stdexcept>

#include "harness/crew.h"
#include "harness/frame_work.h"

namespace bench {
namespace {

constexpr std::size_t usual_rows = usual_object_bytes / sizeof(Float4);

class SceneWork : public FrameWork {
public:
    SceneWork(sky::Device& device, const Scene& scene, sky::Order order, Feed feed)
        : FrameWork(device),
          scene_(scene),
          order_(order),
          target_(device.create_texture({.size = {scene_target_size, scene_target_size},
                                         .format = sky::Format::rgba8_unorm,
                                         .target = true})) {
        create_meshes();
        create_materials(feed);
    }

    // Two pictures that are both empty would be equal too.
    Digest result() override {
        const sky::Image picture = gpu().read(target_);
        if (picture.pixel(1, scene_target_size - 2) == sky::Rgba8{0, 0, 0, 255})
            throw std::runtime_error("The first cube is missing from the picture.");
        return hash_of(picture.texels());
    }

protected:
    void record(sky::CommandList& list) override {
        sky::Pass pass = begin_pass(list, true);
        draw_objects(pass, 0, scene_.count());
    }

    sky::Pass begin_pass(sky::CommandList& list, bool first) const {
        sky::Pass pass =
            list.render({.targets = target_,
                         .clear = first ? std::optional(sky::colors::black) : std::nullopt,
                         .depth = depth_,
                         .order = order_});
        pass.set("Frame", view_projection);
        return pass;
    }

    template <class PassOrList>
    void draw_objects(PassOrList& pass, std::size_t first, std::size_t end) const {
        with_object_data(scene_, [&](const auto* data) {
            for (std::size_t i = first; i < end; ++i) {
                const Object& object = scene_.objects[i];
                pass.draw(meshes_[object.mesh], materials_[object.texture], data[i]);
            }
        });
    }

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const std::vector<sky::Mesh>& meshes() const { return meshes_; }
    [[nodiscard]] const std::vector<sky::Material>& materials() const { return materials_; }
    [[nodiscard]] const std::vector<sky::Texture>& textures() const { return textures_; }
    [[nodiscard]] const std::vector<sky::Pipeline>& pipelines() const { return pipelines_; }

private:
    void create_meshes() {
        for (const Cube& cube : scene_.meshes) {
            const Geometry& geometry = scene_.geometries[cube.geometry];
            meshes_.push_back(gpu().create_mesh(
                std::span(geometry.vertices).subspan(cube.base_vertex, cube_vertices),
                std::span(geometry.indices).subspan(cube.first_index, cube_indices)));
        }
    }

    // One for each texture or, if bindless, for each pipeline.
    void create_materials(Feed feed) {
        for (std::uint32_t i = 0; i < scene_.pipeline_count; ++i) {
            sky::PipelineDesc desc = scene_pipeline(scene_, i, feed);
            if (feed == Feed::cbuffer) desc.object_cbuffer = "Object";
            pipelines_.push_back(gpu().create_pipeline(scene_hlsl, desc));
        }
        for (const Texels& texels : scene_.textures) {
            textures_.push_back(
                gpu().create_texture({.size = {scene_texture_size, scene_texture_size},
                                      .format = sky::Format::rgba8_unorm},
                                     texels));
        }
        if (feed == Feed::bindless) {
            for (const sky::Pipeline& pipeline : pipelines_)
                materials_.push_back({pipeline, {{"textures", textures_}}});
            return;
        }
        for (std::size_t i = 0; i < textures_.size(); ++i)
            materials_.push_back({pipelines_[i % pipelines_.size()], {{"albedo", textures_[i]}}});
    }

    const Scene& scene_;
    sky::Order order_;
    sky::Texture target_;
    sky::Texture depth_ =
        gpu().create_texture({.size = target_.size(), .format = sky::Format::d32_float});
    std::vector<sky::Mesh> meshes_;
    std::vector<sky::Pipeline> pipelines_;
    std::vector<sky::Texture> textures_;
    std::vector<sky::Material> materials_;
};

class BindlessWork final : public SceneWork {
public:
    BindlessWork(sky::Device& device, const Scene& drawn, sky::Order order)
        : SceneWork(device, drawn, order, Feed::bindless), data_(drawn.count()) {
        for (std::size_t i = 0; i < data_.size(); ++i) {
            std::copy_n(&drawn.data[i * usual_rows], usual_rows, data_[i].data.begin());
            data_[i].texture = drawn.objects[i].texture;
        }
    }

private:
    void record(sky::CommandList& list) override {
        sky::Pass pass = begin_pass(list, true);
        for (std::size_t i = 0; i < data_.size(); ++i) {
            const Object& object = scene().objects[i];
            pass.draw(meshes()[object.mesh], materials()[object.pipeline], data_[i]);
        }
    }

    std::vector<TexturedData<usual_rows>> data_;
};

class SetTextureWork final : public SceneWork {
public:
    SetTextureWork(sky::Device& device, const Scene& drawn)
        : SceneWork(device, drawn, sky::Order::kept, Feed::stream) {}

private:
    void record(sky::CommandList& list) override {
        sky::Pass pass = begin_pass(list, true);
        with_object_data(scene(), [&](const auto* data) {
            for (const Object& object : scene().objects) {
                pass.set("albedo", textures()[object.texture]);
                pass.draw(meshes()[object.mesh], pipelines()[object.pipeline], *data++);
            }
        });
    }
};

// For a scene of one material.
class SetConstantsWork final : public SceneWork {
public:
    SetConstantsWork(sky::Device& device, const Scene& drawn)
        : SceneWork(device, drawn, sky::Order::kept, Feed::stream),
          material_(device.create_pipeline(scene_hlsl, scene_pipeline(drawn, 0, Feed::cbuffer)),
                    {{"albedo", textures().front()}}) {}

private:
    void record(sky::CommandList& list) override {
        sky::Pass pass = begin_pass(list, true);
        with_object_data(scene(), [&](const auto* data) {
            for (const Object& object : scene().objects) {
                pass.set("Object", *data++);
                pass.draw(meshes()[object.mesh], material_);
            }
        });
    }

    sky::Material material_;
};

class BundleWork final : public SceneWork {
public:
    BundleWork(sky::Device& device, const Scene& drawn)
        : SceneWork(device, drawn, sky::Order::free, Feed::stream) {
        sky::DrawList draws;
        draw_objects(draws, 0, drawn.count());
        bundle_ = device.create_bundle(draws);
    }

private:
    void record(sky::CommandList& list) override { begin_pass(list, true).draw(bundle_); }

    sky::Bundle bundle_;
};

class ThreadedWork final : public SceneWork {
public:
    ThreadedWork(sky::Device& device, const Scene& drawn, std::uint32_t threads)
        : SceneWork(device, drawn, sky::Order::kept, Feed::stream),
          lists_(threads),
          crew_(threads, [this](std::uint32_t share) { record_share(share); }) {}

    void prepare() override { crew_.wake(); }

    void submit() override {
        crew_.run();
        gpu().submit(lists_);
        gpu().end_frame();
    }

private:
    void record_share(std::size_t share) {
        sky::CommandList& list = lists_[share] = gpu().record();
        sky::Pass pass = begin_pass(list, share == 0);
        const std::size_t count = scene().count();
        draw_objects(pass, count * share / lists_.size(), count * (share + 1) / lists_.size());
        list.close();
    }

    std::vector<sky::CommandList> lists_;
    Crew crew_;
};

}  // namespace

sky::PipelineDesc scene_pipeline(const Scene& scene, std::uint32_t index, Feed feed) {
    return {.entries = {.vertex = "vs", .pixel = pixel_entry(index)},
            .defines = scene.defines(feed),
            .depth = sky::Depth::less};
}

WorkPtr draw_scene(sky::Device& gpu, const Scene& scene, sky::Order order, Feed feed) {
    if (feed == Feed::bindless) return std::make_unique<BindlessWork>(gpu, scene, order);
    return std::make_unique<SceneWork>(gpu, scene, order, feed);
}

WorkPtr draw_scene_with_set(sky::Device& gpu, const Scene& scene, Feed feed) {
    if (feed == Feed::cbuffer) return std::make_unique<SetConstantsWork>(gpu, scene);
    return std::make_unique<SetTextureWork>(gpu, scene);
}

WorkPtr draw_scene_on_threads(sky::Device& gpu, const Scene& scene, std::uint32_t threads) {
    return std::make_unique<ThreadedWork>(gpu, scene, threads);
}

WorkPtr replay_scene(sky::Device& gpu, const Scene& scene) {
    return std::make_unique<BundleWork>(gpu, scene);
}

}  // namespace bench
