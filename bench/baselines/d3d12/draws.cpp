#include <cstring>

#include "baselines/d3d12/baselines.h"
#include "baselines/d3d12/targets.h"
#include "baselines/grouper.h"
#include "baselines/scene_inputs.h"

namespace bench::d3d12 {
namespace {

constexpr sky::Size target_size{scene_target_size, scene_target_size};

// Per draw: root constants and a descriptor table. Instanced: bindless textures, and one draw for
// each pipeline and mesh, or a single ExecuteIndirect if no two objects share a mesh.
class SceneWork final : public ListWork {
public:
    SceneWork(const Gpu& device, const Scene& scene, Technique technique)
        : ListWork(device), scene_(scene), instanced_(technique == Technique::instanced) {
        create_root_signature();
        create_pipelines();
        if (instanced_) create_instance_buffers();
        list().begin();
        create_geometry();
        create_textures();
        list().submit();
        list().wait();
        staging_.clear();
    }

    Digest result() override { return targets_.hash(list()); }

private:
    enum Root : std::uint8_t { root_frame, root_sampler, root_textures, root_object };

    struct GeometryViews {
        D3D12_VERTEX_BUFFER_VIEW vertices;
        D3D12_INDEX_BUFFER_VIEW indices;
    };

    void record() override {
        begin_pass();
        with_object_data(scene_, [this](const auto* data) {
            if (!instanced_) {
                draw_each(data);
            } else if (scene_.meshes.size() == scene_.count()) {
                draw_indirectly(data);
            } else {
                draw_groups(data);
            }
        });
    }

    // The GPU is idle between frames, so one copy of each upload buffer is enough.
    void begin_pass() {
        Commands& commands = list();
        std::memcpy(frame_constants_.cpu, view_projection.data(), sizeof view_projection);
        targets_.begin_pass(commands);
        commands->IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        const std::array heaps{textures_.heap.Get(), sampler_.heap.Get()};
        commands->SetDescriptorHeaps(2, heaps.data());
        commands->SetGraphicsRootSignature(signature_.Get());
        commands->SetGraphicsRootConstantBufferView(root_frame, frame_constants_.gpu);
        commands->SetGraphicsRootDescriptorTable(root_sampler, sampler_.gpu());
        if (instanced_) {
            commands->IASetVertexBuffers(1, 1, &instance_view_);
            commands->SetGraphicsRootDescriptorTable(root_textures, textures_.gpu());
        }
        pipeline_ = texture_ = geometry_ = {};
    }

    // Binds the pipeline and the geometry if they differ from the last draw's.
    const Cube& bind(const Object& object) {
        const Cube& cube = scene_.meshes[object.mesh];
        if (pipeline_.changes_to(object.pipeline))
            list()->SetPipelineState(pipelines_[object.pipeline].Get());
        if (geometry_.changes_to(cube.geometry)) {
            list()->IASetVertexBuffers(0, 1, &geometries_[cube.geometry].vertices);
            list()->IASetIndexBuffer(&geometries_[cube.geometry].indices);
        }
        return cube;
    }

    template <std::size_t rows>
    void draw_each(const ObjectData<rows>* data) {
        for (const Object& object : scene_.objects) {
            const Cube& cube = bind(object);
            if (texture_.changes_to(object.texture))
                list()->SetGraphicsRootDescriptorTable(root_textures,
                                                       textures_.gpu(object.texture));
            list()->SetGraphicsRoot32BitConstants(root_object, rows * 4, data++, 0);
            list()->DrawIndexedInstanced(cube_indices, 1, cube.first_index, cube.base_vertex, 0);
        }
    }

    template <std::size_t rows>
    void draw_groups(const ObjectData<rows>* data) {
        const auto meshes = static_cast<std::uint32_t>(scene_.meshes.size());
        grouper_.group(
            scene_.objects, std::size_t{scene_.pipeline_count} * meshes,
            [=](const Object& object) { return object.pipeline * meshes + object.mesh; });

        // Upload memory may be write-combined: gather the reads, and keep the writes in sequence.
        auto* instance = reinterpret_cast<TexturedData<rows>*>(instances_.cpu);
        for (const std::uint32_t i : grouper_.order()) write_instance(*instance++, data, i);

        for (const Grouper::Group& group : grouper_.groups()) {
            const Cube& cube = bind(scene_.objects[grouper_.order()[group.first]]);
            list()->DrawIndexedInstanced(cube_indices, group.count, cube.first_index,
                                         cube.base_vertex, group.first);
        }
    }

    // For one pipeline and one geometry. StartInstanceLocation selects each draw's data.
    template <std::size_t rows>
    void draw_indirectly(const ObjectData<rows>* data) {
        auto* instances = reinterpret_cast<TexturedData<rows>*>(instances_.cpu);
        auto* arguments = reinterpret_cast<D3D12_DRAW_INDEXED_ARGUMENTS*>(arguments_.cpu);
        const std::uint32_t count = scene_.count();
        for (std::uint32_t i = 0; i < count; ++i) {
            const Cube& cube = scene_.meshes[scene_.objects[i].mesh];
            write_instance(instances[i], data, i);
            arguments[i] = {cube_indices, 1, cube.first_index, cube.base_vertex, i};
        }
        bind(scene_.objects.front());
        list()->ExecuteIndirect(draw_signature_.Get(), count, arguments_.resource.Get(), 0, nullptr,
                                0);
    }

    template <std::size_t rows>
    void write_instance(TexturedData<rows>& instance, const ObjectData<rows>* data,
                        std::uint32_t object) const {
        instance.data = data[object];
        instance.texture = scene_.objects[object].texture;
    }

    void create_root_signature() {
        const D3D12_DESCRIPTOR_RANGE sampler{D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1};
        const D3D12_DESCRIPTOR_RANGE textures{D3D12_DESCRIPTOR_RANGE_TYPE_SRV,
                                              instanced_ ? UINT_MAX : 1, 0, instanced_ ? 1U : 0U};
        std::array<D3D12_ROOT_PARAMETER, 4> parameters{};
        parameters[root_frame].ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV;
        parameters[root_frame].ShaderVisibility = D3D12_SHADER_VISIBILITY_VERTEX;
        parameters[root_sampler] = table_parameter(sampler, D3D12_SHADER_VISIBILITY_PIXEL);
        parameters[root_textures] = table_parameter(textures, D3D12_SHADER_VISIBILITY_PIXEL);
        parameters[root_object].ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS;
        parameters[root_object].Constants = {1, 0, scene_.object_bytes / 4};
        parameters[root_object].ShaderVisibility = D3D12_SHADER_VISIBILITY_VERTEX;
        signature_ = gpu().root_signature(std::span(parameters).first(instanced_ ? 3 : 4));
    }

    void create_pipelines() {
        const Feed feed = instanced_ ? Feed::bindless : Feed::cbuffer;
        const auto inputs = scene_inputs<D3D12_INPUT_ELEMENT_DESC>(scene_, feed);
        const std::vector<sky::Define> defines = scene_.defines(feed);
        for (std::uint32_t i = 0; i < scene_.pipeline_count; ++i) {
            D3D12_GRAPHICS_PIPELINE_STATE_DESC desc =
                plain_pipeline(signature_.Get(), compile_hlsl(scene_hlsl, "vs", "vs_5_1", defines),
                               compile_hlsl(scene_hlsl, pixel_entry(i).c_str(), "ps_5_1", defines));
            desc.DepthStencilState = {TRUE, D3D12_DEPTH_WRITE_MASK_ALL, D3D12_COMPARISON_FUNC_LESS};
            desc.InputLayout = {inputs.data(), static_cast<UINT>(inputs.size())};
            desc.DSVFormat = depth_format;
            pipelines_.push_back(gpu().pipeline(desc));
        }
    }

    void create_instance_buffers() {
        const UINT stride = scene_.object_bytes + 4;
        const UINT bytes = scene_.count() * stride;
        instances_ = gpu().upload(bytes);
        instance_view_ = {instances_.gpu, bytes, stride};
        arguments_ = gpu().upload(scene_.meshes.size() * sizeof(D3D12_DRAW_INDEXED_ARGUMENTS));
        const D3D12_INDIRECT_ARGUMENT_DESC draw{.Type = D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED};
        const D3D12_COMMAND_SIGNATURE_DESC desc{sizeof(D3D12_DRAW_INDEXED_ARGUMENTS), 1, &draw};
        check(
            gpu().device()->CreateCommandSignature(&desc, nullptr, IID_PPV_ARGS(&draw_signature_)),
            "CreateCommandSignature");
    }

    // Gives a vertex or an index buffer view, which differ only in their last member.
    template <class View, class Item>
    View create_static(const std::vector<Item>& items, D3D12_RESOURCE_STATES state, auto last) {
        const std::size_t bytes = items.size() * sizeof(Item);
        const Upload& staging = staging_.emplace_back(gpu().upload(bytes));
        std::memcpy(staging.cpu, items.data(), bytes);
        const Resource& buffer = kept_.emplace_back(gpu().buffer(bytes));
        list()->CopyBufferRegion(buffer.Get(), 0, staging.resource.Get(), 0, bytes);
        list().transition(buffer, D3D12_RESOURCE_STATE_COPY_DEST, state);
        return {buffer->GetGPUVirtualAddress(), static_cast<UINT>(bytes), last};
    }

    void create_geometry() {
        for (const Geometry& geometry : scene_.geometries) {
            geometries_.push_back(
                {create_static<D3D12_VERTEX_BUFFER_VIEW>(
                     geometry.vertices, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER,
                     UINT{sizeof(Vertex)}),
                 create_static<D3D12_INDEX_BUFFER_VIEW>(
                     geometry.indices, D3D12_RESOURCE_STATE_INDEX_BUFFER, DXGI_FORMAT_R16_UINT)});
        }
    }

    void create_textures() {
        constexpr sky::Size size{scene_texture_size, scene_texture_size};
        const std::size_t count = scene_.textures.size();
        textures_ = gpu().descriptors(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, count);
        const Upload& staging = staging_.emplace_back(gpu().upload(count * staged_bytes(size)));
        for (std::size_t i = 0; i < count; ++i) {
            const Resource& texture = kept_.emplace_back(gpu().texture({size}));
            list().fill(texture, size, scene_.textures[i].data(), staging, i * staged_bytes(size));
            list().transition(texture, D3D12_RESOURCE_STATE_COPY_DEST,
                              D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE);
            gpu().device()->CreateShaderResourceView(texture.Get(), nullptr, textures_.cpu(i));
        }
    }

    const Scene& scene_;
    bool instanced_;

    Targets targets_{gpu(), target_size};
    Descriptors sampler_ = gpu().clamping_sampler(D3D12_FILTER_MIN_MAG_MIP_POINT);
    Descriptors textures_;
    ComPtr<ID3D12RootSignature> signature_;
    ComPtr<ID3D12CommandSignature> draw_signature_;
    std::vector<ComPtr<ID3D12PipelineState>> pipelines_;
    std::vector<GeometryViews> geometries_;
    std::vector<Resource> kept_;
    std::vector<Upload> staging_;
    Upload frame_constants_ = gpu().upload(D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT);
    Upload instances_;
    Upload arguments_;
    D3D12_VERTEX_BUFFER_VIEW instance_view_{};

    Grouper grouper_;
    Bound pipeline_;
    Bound texture_;
    Bound geometry_;
};

}  // namespace

WorkPtr HandWritten::draw(const Scene& scene, Technique technique) {
    return std::make_unique<SceneWork>(gpu_, scene, technique);
}

}  // namespace bench::d3d12
