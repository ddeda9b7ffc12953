#include <algorithm>
#include <numeric>

#include "gpu/scene.h"

using namespace test;
using sky::BufferKind;
using sky::Format;

TEST_CASE("dispatching the same bindings twice sees the first result") {
    Scene scene;
    Words start(1000);
    std::iota(start.begin(), start.end(), 0U);
    const sky::Buffer numbers = scene.gpu.create_buffer(start, {.writable = true});
    const sky::Material doubled(scene.gpu.create_pipeline(R"(
        RWStructuredBuffer<uint> numbers; uint add;
        [numthreads(64, 1, 1)] void cs(uint i : SV_DispatchThreadID) { if (i < 1000) numbers[i] = numbers[i] * 2 + add; })"),
                                {{"numbers", numbers}});
    scene.list.dispatch(doubled, sky::threads(1000), {{"add", 1U}});
    scene.list.dispatch(doubled, sky::groups(16), {{"add", 0U}});
    scene.submit();
    for (std::uint32_t& number : start) number = number * 4 + 2;
    CHECK(scene.gpu.read<std::uint32_t>(numbers) == start);
}

TEST_CASE("structured, raw and typed views see their own part of a shared page") {
    Scene scene;
    using Triple = std::array<std::uint32_t, 3>;
    const auto twice = [&](const sky::Elements& data, const sky::BufferDesc& desc) {
        const sky::Buffer neighbour =
            scene.gpu.create_buffer(Words(9, 99), {.kind = desc.kind, .stride = data.stride()});
        return std::pair(neighbour, scene.gpu.create_buffer(data, desc));
    };
    const auto structured = twice(std::array<Triple, 2>{{{1, 2, 3}, {4, 5, 6}}}, {});
    const auto raw = twice(Words{7, 8}, {.kind = BufferKind::raw});
    const auto typed = twice(std::array<std::uint16_t, 2>{9, 10},
                             {.kind = BufferKind::raw, .format = Format::r16_uint});
    const sky::Buffer raw_result =
        scene.gpu.create_buffer({.kind = BufferKind::raw, .count = 4, .writable = true});
    const sky::Buffer typed_result =
        scene.gpu.create_buffer({.count = 2, .format = Format::r32_uint, .writable = true});
    scene.list.dispatch(scene.gpu.create_pipeline(R"(
        StructuredBuffer<uint3> structured; ByteAddressBuffer raw; Buffer<uint> typed;
        RWByteAddressBuffer raw_result; RWBuffer<uint> typed_result;
        [numthreads(1, 1, 1)] void cs() {
            uint count, stride;
            structured.GetDimensions(count, stride);
            raw_result.Store3(0, uint3(structured[1].y, raw.Load(4), typed[1]));
            typed_result[1] = count;
        })"),
                        sky::groups(1),
                        {{"structured", structured.second},
                         {"raw", raw.second},
                         {"typed", typed.second},
                         {"raw_result", raw_result},
                         {"typed_result", typed_result}});
    scene.submit();
    CHECK(scene.gpu.read<std::uint32_t>(raw_result) == Words{5, 8, 10, 0});
    CHECK(scene.gpu.read<std::uint32_t>(typed_result) == Words{0, 2});
}

TEST_CASE("a counter feeds an indirect dispatch") {
    Scene scene;
    const sky::Buffer odd = scene.gpu.create_buffer({.kind = BufferKind::append, .count = 64});
    const sky::Buffer tally = scene.gpu.create_buffer({.kind = BufferKind::counted, .count = 64});
    const sky::Buffer arguments =
        scene.gpu.create_buffer(Words{0, 0, 1, 1}, {.kind = BufferKind::raw});
    const sky::Pipeline gather = scene.gpu.create_pipeline(R"(
        AppendStructuredBuffer<uint> odd;
        [numthreads(10, 1, 1)] void cs(uint i : SV_DispatchThreadID) { if (i & 1) odd.Append(i); })");
    const sky::Pipeline count = scene.gpu.create_pipeline(R"(
        StructuredBuffer<uint> odd; RWStructuredBuffer<uint> tally;
        [numthreads(1, 1, 1)] void cs(uint i : SV_GroupID) { tally[tally.IncrementCounter()] = odd[i]; })");
    scene.list.dispatch(gather, sky::groups(1), {{"odd", odd}});
    scene.list.copy_counter(odd, arguments, 4);
    scene.list.set_counter(tally, 2);
    scene.list.dispatch_indirect(count, arguments, 4, {{"odd", odd}, {"tally", tally}});
    scene.list.copy_counter(tally, arguments, 0);
    const sky::Readback found = scene.list.read(tally, 8, 20);
    scene.submit();
    Words values = found.as<std::uint32_t>();
    std::ranges::sort(values);
    CHECK(values == Words{1, 3, 5, 7, 9});
    CHECK(scene.gpu.read<std::uint32_t>(arguments) == Words{7, 5, 1, 1});
}

TEST_CASE("the GPU writes the arguments, objects and vertices of draws") {
    Scene scene;
    const std::array boxes{Box{{0, 0, 4, 4}, sky::colors::red},
                           Box{{4, 0, 4, 4}, sky::colors::green}, Box{{8, 0, 4, 4}}};
    const sky::Buffer objects = scene.gpu.create_buffer(boxes, {.kind = BufferKind::raw});
    const sky::Buffer vertices = scene.gpu.create_buffer(
        {.kind = BufferKind::raw, .count = 4, .stride = sizeof(Corner), .writable = true});
    const sky::Mesh grown = scene.gpu.create_mesh(vertices, corner_indices);
    const sky::Buffer arguments = scene.gpu.create_buffer(
        std::array{scene.quad.arguments(0)}, {.kind = BufferKind::raw, .writable = true});
    scene.list.dispatch(scene.gpu.create_pipeline(R"(
        RWByteAddressBuffer arguments, vertices;
        [numthreads(4, 1, 1)] void cs(uint i : SV_DispatchThreadID) {
            if (i == 0) arguments.Store(4, 2);
            vertices.Store2(i * 8, asuint(float2(i >> 1, i & 1)));
        })"),
                        sky::groups(1), {{"arguments", arguments}, {"vertices", vertices}});
    sky::Pass pass = scene.begin();
    pass.draw_indirect(scene.screen("float4 ps() : SV_Target { return float4(0, 0, 1, 1); }"),
                       scene.gpu.create_buffer(Words{3, 1, 0, 0, 0}, {.kind = BufferKind::raw}));
    pass.draw_indirect(scene.quad, scene.boxes(), arguments, 0, 1, objects);
    pass.draw(grown, scene.boxes(), Box{{0, 8, 4, 4}});
    const sky::Image picture = scene.picture();
    check_pixel(picture, 1, 1, red);
    check_pixel(picture, 5, 1, green);
    check_pixel(picture, 9, 1, blue);
    check_pixel(picture, 1, 9, white);
}

TEST_CASE("pixel shaders write buffers, and the next draw reads them") {
    Scene scene;
    const sky::Buffer covered = scene.gpu.create_buffer({.count = 1, .writable = true});
    const sky::Pipeline counting =
        scene.boxes({},
                    "RWStructuredBuffer<uint> covered; float4 ps() : SV_Target { "
                    "InterlockedAdd(covered[0], 1); return 0; }");
    const sky::Pipeline showing = scene.screen(
        "StructuredBuffer<uint> covered; float4 ps() : SV_Target { return covered[0] / 255.0; }");
    sky::Pass pass = scene.begin();
    pass.set("covered", covered);
    pass.draw(scene.quad, counting, Box{{0, 0, 4, 4}});
    pass.draw(scene.quad, counting, Box{{0, 0, 2, 2}});
    pass.draw_vertices(showing, 3);
    check_pixel(scene.picture(), 9, 9, {20, 20, 20, 20});
}

TEST_CASE("work passes between the three queues with no wait written") {
    Scene scene;
    const sky::Texture inverted = scene.gpu.create_texture(
        {.size = {16, 16}, .format = Format::rgba8_unorm, .writable = true});
    const sky::Texture copied =
        scene.gpu.create_texture({.size = {16, 16}, .format = Format::rgba8_unorm});
    const sky::Pipeline invert = scene.gpu.create_pipeline(R"(
        Texture2D source; RWTexture2D<unorm float4> result;
        [numthreads(8, 8, 1)] void cs(uint2 at : SV_DispatchThreadID) { result[at] = float4(1 - source[at].rgb, 1); })");
    const sky::Material shown(scene.boxes({}, textured_pixel_shader), {{"albedo", copied}});
    for (const sky::Color& color : {sky::colors::white, sky::colors::red}) {
        scene.begin({.clear = color});
        scene.submit();
        std::array lists{scene.gpu.record(sky::Queue::compute), scene.gpu.record(sky::Queue::copy)};
        lists[0].dispatch(invert, sky::threads(inverted.size()),
                          {{"source", scene.target}, {"result", inverted}});
        lists[1].copy(inverted, copied);
        scene.gpu.submit(lists);
        scene.begin().draw(scene.quad, shown, Box{});
        scene.submit();
    }
    check_pixel(scene.picture(), 3, 3, {0, 255, 255, 255});
}
