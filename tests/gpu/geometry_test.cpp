#include "gpu/scene.h"

using namespace test;
namespace colors = sky::colors;
using sky::Format;
using sky::Topology;

TEST_CASE("points, lines and strips, with restarts of both index sizes") {
    Scene scene;
    const sky::Pipeline boxes = scene.boxes();
    const std::array<Corner, 8> squares{
        {{0, 0}, {0, 2}, {2, 0}, {2, 2}, {6, 0}, {6, 2}, {8, 0}, {8, 2}}};
    const auto mesh = [&](const sky::Stream& indices, Topology topology) {
        return scene.gpu.create_mesh(squares, indices, {.topology = topology});
    };
    sky::Pass pass = scene.begin();
    pass.draw(mesh(std::array<std::uint16_t, 9>{0, 1, 2, 3, 0xffff, 4, 5, 6, 7},
                   Topology::triangle_strip),
              boxes, Box{{0, 0, 1, 1}});
    pass.draw(mesh(std::array<std::uint32_t, 9>{0, 1, 2, 3, 0xffffffff, 4, 5, 6, 7},
                   Topology::triangle_strip),
              boxes, Box{{0, 3, 1, 1}});
    pass.draw(mesh({}, Topology::points), boxes, Box{{0.5f, 6.5f, 1, 1}});
    pass.draw(mesh(std::array<std::uint16_t, 4>{0, 2, 4, 6}, Topology::lines), boxes,
              Box{{0, 10.5f, 1, 1}});
    pass.draw(mesh(std::array<std::uint16_t, 4>{0, 2, 4, 6}, Topology::line_strip), boxes,
              Box{{0, 12.5f, 1, 1}});
    const sky::Image picture = scene.picture();
    for (const std::uint32_t y : {1U, 4U, 6U, 10U}) {
        CAPTURE(y);
        check_pixel(picture, 6, y, white);
        check_pixel(picture, 4, y, black);
    }
    check_pixel(picture, 4, 12, white);
}

TEST_CASE("an explicit layout takes packed formats from several streams, in any order") {
    Scene scene;
    struct Placed {
        std::uint32_t unused;
        std::array<std::uint16_t, 2> position;
    };
    const std::array<Placed, 3> positions{{{9, {0, 0}}, {9, {0, 65535}}, {9, {65535, 0}}}};
    const std::array tints{green, green, green};
    const std::array<sky::Stream, 2> streams{positions, tints};
    const sky::Mesh mesh = scene.gpu.create_mesh(
        streams, {},
        {.layout = {{"Position", Format::rg16_unorm, 4}, {"COLOR0", Format::rgba8_unorm, 0, 1}}});
    const sky::Pipeline tinted = scene.gpu.create_pipeline(R"(
        void vs(inout float4 tint : COLOR, float3 normal : NORMAL, float2 corner : POSITION, out float4 at : SV_Position) { at = float4(corner * 4 - 1, 0, 1); }
        float4 ps(float4 tint : COLOR) : SV_Target { return tint; })");
    scene.begin().draw(mesh, tinted);
    check_pixel(scene.picture(), 8, 8, green);
}

TEST_CASE("submeshes, ranges and transient meshes") {
    Scene scene;
    const sky::Pipeline shifted = scene.gpu.create_pipeline(R"(
        float4 vs(float2 at : POSITION) : SV_Position { return float4(at.x / 8 - 1, 1 - at.y / 8, 0, 1); }
        float4 ps() : SV_Target { return 1; })");
    std::vector<Corner> vertices;
    for (int i = 0; i < 8; ++i) {
        for (const Corner& corner : corners)
            vertices.push_back({corner.x + static_cast<float>(i), corner.y});
    }
    const sky::Mesh row = scene.gpu.create_mesh(vertices, corner_indices);
    sky::Pass pass = scene.begin();
    pass.draw(row.part(0, 6, 4), shifted);
    pass.draw_range(row, shifted, {.base_vertex = 12});
    pass.draw_range(scene.list.transient_mesh(vertices, corner_indices), shifted,
                    {.base_vertex = 20});
    pass.draw(scene.list.transient_mesh(std::span(vertices).last(4), {},
                                        {.topology = Topology::triangle_strip}),
              shifted);
    const sky::Image picture = scene.picture();
    for (std::uint32_t x = 0; x < 8; ++x) check_pixel(picture, x, 0, x % 2 == 1 ? white : black);
}

TEST_CASE("a mesh can be updated while an earlier frame still reads it") {
    Scene scene;
    const sky::Pipeline boxes = scene.boxes();
    const sky::Mesh mesh = scene.gpu.create_mesh(corners, corner_indices);
    scene.begin().draw(mesh, boxes, Box{{0, 0, 4, 4}});
    const sky::Readback before = scene.list.read(scene.target);
    scene.submit();
    scene.list.update(mesh.vertices(), std::array<Corner, 2>{{{2, 0}, {2, 1}}}, 2 * sizeof(Corner));
    scene.begin().draw(mesh, boxes, Box{{0, 0, 4, 4}});
    check_pixel(scene.picture(), 6, 1, white);
    check_pixel(before.image(), 6, 1, black);
    check_pixel(before.image(), 2, 1, white);
}

TEST_CASE("SV_VertexID starts at 0 wherever a mesh lies in its page") {
    Scene scene;
    const sky::Pipeline by_id = scene.screen("float4 ps() : SV_Target { return 1; }");
    const std::array<std::uint16_t, 3> indices{0, 1, 2};
    std::vector<sky::Readback> pictures;
    for (const sky::Mesh& mesh :
         {scene.gpu.create_mesh(corners, indices),
          scene.gpu.create_mesh(std::span(corners).first(3)), scene.gpu.create_mesh({}, indices)}) {
        scene.begin().draw(mesh, by_id);
        pictures.push_back(scene.list.read(scene.target));
    }
    scene.submit();
    for (const sky::Readback& picture : pictures) check_pixel(picture.image(), 15, 15, white);
}

TEST_CASE("a geometry shader grows points, and sees adjacency") {
    Scene scene;
    const auto growing = [&](std::string_view input, std::string_view chosen) {
        return scene.gpu.create_pipeline(
            std::string(R"(
            struct V { float4 at : SV_Position; };
            V vs(float2 at : POSITION) { V v = {float4(at - 0.5, 0, 1)}; return v; }
            float4 ps() : SV_Target { return 1; }
            [maxvertexcount(4)] void gs()")
                .append(input)
                .append(R"(, inout TriangleStream<V> stream) {
                for (uint i = 0; i < 4; ++i) { V v = )")
                .append(chosen)
                .append("; v.at.xy += float2(i & 1, i >> 1) / 4 - 0.125; stream.Append(v); } }"));
    };
    sky::Pass pass = scene.begin();
    pass.draw(
        scene.gpu.create_mesh(std::span(corners).first(1), {}, {.topology = Topology::points}),
        growing("point V given[1]", "given[0]"));
    pass.draw(scene.gpu.create_mesh(corners, {}, {.topology = Topology::lines_adjacent}),
              growing("lineadj V given[4]", "given[3]"));
    const sky::Image picture = scene.picture();
    check_pixel(picture, 4, 12, white);
    // Wine's Direct3D 12 has no topologies with adjacency.
    if (scene.gpu.api() == sky::Api::d3d12) return;
    check_pixel(picture, 12, 4, white);
    check_pixel(picture, 4, 4, black);
}

TEST_CASE("tessellation bends a patch, with constants in every stage") {
    Scene scene;
    const sky::Material bent(
        scene.gpu.create_pipeline(R"(
        cbuffer Vertex { float scale; }; cbuffer Hull { float factor; }; cbuffer Domain { float bend; }; cbuffer Pixel { float4 color; };
        struct V { float2 at : POSITION; };
        struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
        V vs(V v) { v.at *= scale; return v; }
        Factors factors() { return (Factors)factor; }
        [domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)] [patchconstantfunc("factors")]
        V hs(InputPatch<V, 4> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
        [domain("quad")] float4 ds(Factors f, float2 uv : SV_DomainLocation, const OutputPatch<V, 4> patch) : SV_Position {
            float2 at = lerp(patch[0].at, patch[3].at, uv) - 1;
            return float4(at.x, at.y + bend * uv.x * (1 - uv.x), 0, 1);
        }
        float4 ps() : SV_Target { return color; })"),
        {{"scale", 2.0f}, {"factor", 8.0f}, {"bend", 4.0f}, {"color", colors::green}});
    scene.begin().draw(scene.gpu.create_mesh(corners), bent);
    const sky::Image picture = scene.picture();
    check_pixel(picture, 8, 4, green);
    check_pixel(picture, 8, 12, black);
    check_pixel(picture, 0, 12, green);
}

TEST_CASE("an unbounded array of textures keeps different textures in one draw") {
    Scene scene;
    const std::string_view pixel_shader = R"(
        Texture2D all_textures[] : register(t0, space1);
        float4 ps(Varyings v) : SV_Target { return all_textures[NonUniformResourceIndex(uint(v.color.r + 0.5))][uint2(0, 0)]; })";
    if (!scene.gpu.capabilities().bindless) {
        error_of(sky::ErrorCode::unsupported,
                 [&] { static_cast<void>(scene.boxes({}, pixel_shader)); });
        return;
    }
    const sky::Texture drawn = scene.make_target();
    const sky::Material any(
        scene.boxes({}, pixel_shader),
        {{"all_textures", std::vector{scene.solid(red), scene.solid(green), drawn}}});
    scene.list.render({.targets = drawn, .clear = colors::blue});
    sky::Pass pass = scene.begin();
    for (const float x : {0.0f, 1.0f, 2.0f})
        pass.draw(scene.quad, any, Box{{x * 4, 0, 4, 16}, {x}});
    CHECK(native_draws(scene.gpu, [&] { scene.submit(); }) == 1);
    const sky::Image picture = scene.picture();
    check_pixel(picture, 1, 0, red);
    check_pixel(picture, 5, 0, green);
    check_pixel(picture, 9, 0, blue);
}
