#include <cstring>

#include "baselines/d3d11/baselines.h"
#include "baselines/d3d11/targets.h"
#include "baselines/grouper.h"
#include "baselines/scene_inputs.h"

namespace bench::d3d11 {
namespace {

constexpr sky::Size target_size{scene_target_size, scene_target_size};
constexpr UINT slice_bytes = 256;  // The step of constant buffer offsets.
constexpr UINT slice_constants = slice_bytes / 16;

// Per draw: a constant buffer that is mapped once a frame, of which each draw selects its slice.
// Instanced: one draw for each pipeline, texture and mesh.
class SceneWork final : public ContextWork {
public:
    SceneWork(const Gpu& device, const Scene& scene, Technique technique)
        : ContextWork(device), scene_(scene), instanced_(technique == Technique::instanced) {
        create_shaders();
        create_buffers();
        create_textures();
    }

    Digest result() override { return targets_.hash(gpu()); }

private:
    struct GeometryBuffers {
        Buffer vertices;
        Buffer indices;
    };

    void record() override {
        begin_pass();
        with_object_data(scene_, [this](const auto* data) {
            if (instanced_) {
                draw_groups(data);
            } else {
                draw_each(data);
            }
        });
    }

    // The default depth state is already LESS, with writes.
    void begin_pass() {
        const Gpu& context = gpu();
        context.rewrite(frame_constants_, view_projection.data(), sizeof view_projection);
        targets_.begin_pass(context);
        context->RSSetState(rasterizer_.Get());
        context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        context->IASetInputLayout(input_layout_.Get());
        context->VSSetShader(vertex_shader_.Get(), nullptr, 0);
        context->VSSetConstantBuffers(0, 1, frame_constants_.GetAddressOf());
        context->PSSetSamplers(0, 1, sampler_.GetAddressOf());
        pipeline_ = texture_ = geometry_ = {};
    }

    // Binds whatever differs from the last draw.
    const Cube& bind(const Object& object) {
        const Cube& cube = scene_.meshes[object.mesh];
        if (pipeline_.changes_to(object.pipeline))
            gpu()->PSSetShader(pixel_shaders_[object.pipeline].Get(), nullptr, 0);
        if (texture_.changes_to(object.texture))
            gpu()->PSSetShaderResources(0, 1, textures_[object.texture].GetAddressOf());
        if (geometry_.changes_to(cube.geometry)) {
            const GeometryBuffers& buffers = geometries_[cube.geometry];
            bind_stream(0, buffers.vertices, sizeof(Vertex));
            gpu()->IASetIndexBuffer(buffers.indices.Get(), DXGI_FORMAT_R16_UINT, 0);
        }
        return cube;
    }

    void bind_stream(UINT slot, const Buffer& buffer, UINT stride) {
        const UINT offset = 0;
        gpu()->IASetVertexBuffers(slot, 1, buffer.GetAddressOf(), &stride, &offset);
    }

    template <class Data>
    void draw_each(const Data* data) {
        auto* slices =
            static_cast<std::byte*>(gpu().map(objects_.Get(), D3D11_MAP_WRITE_DISCARD).pData);
        for (std::size_t i = 0; i < scene_.objects.size(); ++i)
            std::memcpy(slices + i * slice_bytes, data + i, sizeof(Data));
        gpu()->Unmap(objects_.Get(), 0);

        UINT first_constant = 0;
        for (const Object& object : scene_.objects) {
            const Cube& cube = bind(object);
            gpu()->VSSetConstantBuffers1(1, 1, objects_.GetAddressOf(), &first_constant,
                                         &slice_constants);
            gpu()->DrawIndexed(cube_indices, cube.first_index, cube.base_vertex);
            first_constant += slice_constants;
        }
    }

    template <class Data>
    void draw_groups(const Data* data) {
        const auto textures = static_cast<std::uint32_t>(scene_.textures.size());
        const auto meshes = static_cast<std::uint32_t>(scene_.meshes.size());
        grouper_.group(scene_.objects, std::size_t{scene_.pipeline_count} * textures * meshes,
                       [=](const Object& object) {
                           return (object.pipeline * textures + object.texture) * meshes +
                                  object.mesh;
                       });

        // Mapped memory may be write-combined: gather the reads, and keep the writes in sequence.
        auto* instance =
            static_cast<Data*>(gpu().map(objects_.Get(), D3D11_MAP_WRITE_DISCARD).pData);
        for (const std::uint32_t i : grouper_.order()) *instance++ = data[i];
        gpu()->Unmap(objects_.Get(), 0);

        bind_stream(1, objects_, sizeof(Data));
        for (const Grouper::Group& group : grouper_.groups()) {
            const Cube& cube = bind(scene_.objects[grouper_.order()[group.first]]);
            gpu()->DrawIndexedInstanced(cube_indices, group.count, cube.first_index,
                                        cube.base_vertex, group.first);
        }
    }

    void create_shaders() {
        const Feed feed = instanced_ ? Feed::stream : Feed::cbuffer;
        const auto inputs = scene_inputs<D3D11_INPUT_ELEMENT_DESC>(scene_, feed);
        const std::vector<sky::Define> defines = scene_.defines(feed);
        const std::span<const std::byte> code = compile_hlsl(scene_hlsl, "vs", "vs_5_0", defines);
        vertex_shader_ = gpu().vertex_shader(code);
        check(gpu().device()->CreateInputLayout(inputs.data(), static_cast<UINT>(inputs.size()),
                                                code.data(), code.size(), &input_layout_),
              "CreateInputLayout");
        for (std::uint32_t i = 0; i < scene_.pipeline_count; ++i) {
            pixel_shaders_.push_back(gpu().pixel_shader(
                compile_hlsl(scene_hlsl, pixel_entry(i).c_str(), "ps_5_0", defines)));
        }
    }

    template <class Item>
    [[nodiscard]] Buffer create_static(const std::vector<Item>& items, UINT flags) const {
        return gpu().buffer(items.size() * sizeof(Item), D3D11_USAGE_IMMUTABLE, flags,
                            items.data());
    }

    void create_buffers() {
        objects_ =
            gpu().buffer(scene_.objects.size() * (instanced_ ? scene_.object_bytes : slice_bytes),
                         D3D11_USAGE_DYNAMIC,
                         instanced_ ? D3D11_BIND_VERTEX_BUFFER : D3D11_BIND_CONSTANT_BUFFER);
        for (const Geometry& geometry : scene_.geometries) {
            geometries_.push_back({create_static(geometry.vertices, D3D11_BIND_VERTEX_BUFFER),
                                   create_static(geometry.indices, D3D11_BIND_INDEX_BUFFER)});
        }
    }

    void create_textures() {
        const TextureSpec spec{.size = {scene_texture_size, scene_texture_size},
                               .usage = D3D11_USAGE_IMMUTABLE};
        for (const Texels& texels : scene_.textures)
            textures_.push_back(gpu().shader_view(gpu().texture(spec, texels.data()).Get()));
    }

    const Scene& scene_;
    bool instanced_;

    Targets targets_{gpu(), target_size};
    ComPtr<ID3D11SamplerState> sampler_ = gpu().clamping_sampler(D3D11_FILTER_MIN_MAG_MIP_POINT);
    ComPtr<ID3D11RasterizerState> rasterizer_ = gpu().two_sided_rasterizer();
    ComPtr<ID3D11InputLayout> input_layout_;
    ComPtr<ID3D11VertexShader> vertex_shader_;
    std::vector<ComPtr<ID3D11PixelShader>> pixel_shaders_;
    std::vector<ComPtr<ID3D11ShaderResourceView>> textures_;
    std::vector<GeometryBuffers> geometries_;
    Buffer frame_constants_ =
        gpu().buffer(sizeof view_projection, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER);
    Buffer objects_;

    Grouper grouper_;
    Bound pipeline_;
    Bound texture_;
    Bound geometry_;
};

}  // namespace

WorkPtr HandWritten::draw(const Scene& scene, Technique technique) {
    return std::make_unique<SceneWork>(gpu_, scene, technique);
}

}  // namespace bench::d3d11
