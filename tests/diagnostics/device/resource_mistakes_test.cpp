#include "diagnostics/device/mistakes.h"

using sky::ErrorCode;
using sky::Format;
using test::Box;
using test::Mistakes;

TEST_CASE_FIXTURE(Mistakes, "a depth or stencil test with no such target") {
    const sky::Pipeline deep = boxes({.name = "deep", .depth = sky::Depth::less});
    refused(ErrorCode::missing_depth, {"deep", "'main'", ".depth = true"},
            [&] { begin({.name = "main"}).draw(quad, deep, Box{}); });
    const sky::Pipeline masked =
        boxes({.name = "masked", .stencil = {.front = {.test = sky::Compare::equal}}});
    refused(ErrorCode::missing_depth, {"masked", "'main'", "d24_unorm_s8"},
            [&] { begin({.name = "main", .depth = true}).draw(quad, masked, Box{}); });
}

TEST_CASE_FIXTURE(Mistakes, "targets that do not fit each other or the shader") {
    const sky::Texture half = gpu.create_texture({.name = "half", .size = {8, 8}, .target = true});
    refused(ErrorCode::target_mismatch, {"picture is 16x16", "half is 8x8", "must agree"},
            [&] { begin({.targets = {target, half}}); });
    const sky::Texture fog = gpu.create_texture(
        {.name = "fog", .size = {16, 16}, .type = sky::TextureType::volume, .target = true});
    refused(ErrorCode::target_mismatch, {"picture and fog", "all 2D"},
            [&] { begin({.targets = {target, fog}}); });
    const sky::Texture smooth = gpu.create_texture(
        {.name = "smooth", .size = {16, 16}, .format = Format::d32_float, .samples = 4});
    refused(ErrorCode::target_mismatch, {"smooth", "4 samples", "must agree"},
            [&] { begin({.depth = smooth}); });
    refused(ErrorCode::target_mismatch, {"smooth", "Give it as .depth"},
            [&] { begin({.targets = smooth}); });
    refused(ErrorCode::target_mismatch, {"'lost'", "Give it .targets"},
            [&] { list.render({.name = "lost"}); });
    refused(ErrorCode::wrong_usage, {"solid", ".target = true"},
            [&] { begin({.targets = solid(test::red)}); });
    refused(ErrorCode::target_mismatch, {"plain", "r32_uint", "Return uint"},
            [&] { begin({.targets = make_target(Format::r32_uint)}).draw(quad, plain, Box{}); });
    refused(ErrorCode::target_mismatch, {"picture", "floats", "draw or resolve"},
            [&] { list.copy(target, make_target(Format::r32_float, "floats")); });
}

TEST_CASE_FIXTURE(Mistakes, "a resource that is read while it is written") {
    refused(ErrorCode::read_write_conflict, {"picture", "'blur'", "two resources in turn"}, [&] {
        sky::Pass pass = begin({.name = "blur"});
        pass.set("albedo", target);
        pass.draw(quad, textured, Box{});
    });
    refused(ErrorCode::read_write_conflict, {"picture", "'blur'"},
            [&] { begin({.name = "blur"}).draw(quad, {textured, {{"albedo", target}}}, Box{}); });
    const sky::Texture depth = make_target(Format::d32_float, "distances");
    refused(ErrorCode::read_write_conflict, {"distances", "DepthLoad::read_only"},
            [&] { begin({.depth = depth}).draw(quad, {textured, {{"albedo", depth}}}, Box{}); });
    refused(ErrorCode::read_write_conflict, {"picture", "two targets"},
            [&] { begin({.targets = {target, target}}); });
    refused(ErrorCode::read_write_conflict, {"picture", "Go through another"},
            [&] { list.copy(target, target); });

    const sky::Pipeline shift = kernel(R"(
        StructuredBuffer<uint> from; RWStructuredBuffer<uint> to;
        [numthreads(1, 1, 1)] void cs() { to[0] = from[1]; })");
    const sky::Buffer cells = gpu.create_buffer({.name = "cells", .count = 2, .writable = true});
    refused(ErrorCode::read_write_conflict, {"cells", "'kernel'"},
            [&] { list.dispatch(shift, sky::groups(1), {{"from", cells}, {"to", cells}}); });
}

TEST_CASE_FIXTURE(Mistakes, "a format that the device cannot use that way") {
    refused(ErrorCode::unsupported_format,
            {"blocks", "bc1_unorm", "as a target", "Device::support"},
            [&] { static_cast<void>(make_target(Format::bc1_unorm, "blocks")); });
    refused(ErrorCode::unsupported_format, {"odd", "3 samples"}, [&] {
        static_cast<void>(gpu.create_texture({.name = "odd", .size = {4, 4}, .samples = 3}));
    });
    refused(ErrorCode::unsupported_format, {"quad", "POSITION", "d32_float"}, [&] {
        static_cast<void>(gpu.create_mesh(
            test::corners, {}, {.name = "quad", .layout = {{"POSITION", Format::d32_float}}}));
    });
    const sky::Pipeline ids =
        screen("uint ps() : SV_Target { return 1; }", {.name = "ids", .blend = sky::blend::alpha});
    refused(ErrorCode::unsupported_format, {"ids", "cannot blend r32_uint", "target_blend"},
            [&] { begin({.targets = make_target(Format::r32_uint)}).draw_vertices(ids, 3); });
}

TEST_CASE_FIXTURE(Mistakes, "a draw out of range") {
    const sky::Pipeline flat = screen("float4 ps() : SV_Target { return 1; }");
    refused(ErrorCode::out_of_range, {"quad", "6 indices", "takes 6 from 3"},
            [&] { begin().draw_range(quad, flat, {.first = 3, .count = 6}); });
    refused(ErrorCode::out_of_range, {"quad", "takes 3 from 4294967295"},
            [&] { static_cast<void>(quad.part(0xffffffff, 3)); });
    refused(ErrorCode::out_of_range, {"torn", "index 4", "4 vertices"}, [&] {
        const std::array<std::uint16_t, 3> indices{1, 2, 4};
        static_cast<void>(gpu.create_mesh(test::corners, indices, {.name = "torn"}));
    });
    refused(ErrorCode::out_of_range, {"arguments", "20 bytes", "needs 40"}, [&] {
        const sky::BufferDesc desc{.name = "arguments", .kind = sky::BufferKind::raw, .count = 5};
        begin().draw_indirect(flat, gpu.create_buffer(desc), 0, 2);
    });
    refused(ErrorCode::out_of_range, {"kernel", "70000 groups", "larger groups"}, [&] {
        list.dispatch(kernel("[numthreads(1, 1, 1)] void cs() {}"), sky::groups(70000));
    });
    refused(ErrorCode::invalid_argument, {"'main'", "viewport"},
            [&] { begin({.name = "main"}).set_viewport({0, 16, 16, -16}); });
}

TEST_CASE_FIXTURE(Mistakes, "a copy, an update or a view out of range") {
    const sky::Buffer words = gpu.create_buffer({.name = "words", .count = 4});
    refused(ErrorCode::out_of_range, {"words", "16 bytes", "needs 16 from byte 4"},
            [&] { list.update(words, test::Float4{}, 4); });
    refused(ErrorCode::out_of_range, {"words", "needs 16"},
            [&] { list.update(words, test::Float4{}, ~std::size_t{0} - 8); });
    refused(ErrorCode::out_of_range, {"words", "the copy needs 32"},
            [&] { list.copy(gpu.create_buffer({.count = 8}), words); });
    refused(ErrorCode::out_of_range, {"words", "the read"},
            [&] { static_cast<void>(list.read(words, 8, 16)); });
    refused(ErrorCode::out_of_range, {"picture", "16 texels in x", "Keep the region inside"},
            [&] { list.update(target, test::red, {.x = 16, .width = 1, .height = 1}); });
    refused(ErrorCode::out_of_range, {"picture", "16 rows of 64 bytes", "has 4 bytes"},
            [&] { list.update(target, test::red); });
    refused(ErrorCode::out_of_range, {"picture", "solid", "equal shape"},
            [&] { list.copy(target, solid(test::red)); });
    refused(ErrorCode::out_of_range, {"picture", "1 mip levels", "count from 0"},
            [&] { begin({.targets = target.mip(1)}); });
    refused(ErrorCode::limit_exceeded, {"vast", "16384"},
            [&] { static_cast<void>(gpu.create_texture({.name = "vast", .size = {20000, 4}})); });
}

TEST_CASE_FIXTURE(Mistakes, "a pass that has ended, and a list in the wrong state") {
    sky::Pass first = begin();
    first.draw(quad, plain, Box{});
    sky::Pass second = begin();
    second.draw(quad, plain, Box{});
    refused(ErrorCode::pass_ended, {"has ended", "Finish drawing"},
            [&] { first.draw(quad, plain, Box{}); });

    // By now other lists have the memory that these two passes were recorded in.
    for (int i = 0; i < 4; ++i) {
        refused(ErrorCode::pass_ended, {"submitted"}, [&] {
            begin().draw(quad, plain, Box{});
            second.draw(quad, plain, Box{});
        });
    }
    refused(ErrorCode::list_state, {"render", "Queue::direct"},
            [&] { gpu.record(sky::Queue::compute).render({.targets = target}); });
    refused(ErrorCode::list_state, {"render", "closed"}, [&] {
        sky::CommandList closed = gpu.record();
        closed.close();
        closed.render({.targets = target});
    });
    refused(ErrorCode::list_state, {"end_scope", "begin_scope"}, [&] { list.end_scope(); });
    refused(ErrorCode::list_state, {"picture", "Submit it first"},
            [&] { static_cast<void>(list.read(target).image()); });
}

TEST_CASE_FIXTURE(Mistakes, "an empty or moved-from handle") {
    sky::Mesh moved = quad;
    const sky::Mesh taker = std::move(moved);
    refused(ErrorCode::empty_handle, {"Mesh", "moved from", "Assign it"},
            [&] { begin().draw(moved, plain, Box{}); });  // NOLINT(bugprone-use-after-move)
    refused(ErrorCode::empty_handle, {"Material"}, [&] { begin().draw(quad, {}, Box{}); });
    refused(ErrorCode::empty_handle, {"Texture"},
            [&] { const sky::Material material(textured, {{"albedo", sky::Texture()}}); });
    refused(ErrorCode::empty_handle, {"Texture"}, [&] { begin({.depth = sky::Texture()}); });
    refused(ErrorCode::empty_handle, {"Buffer"}, [&] { list.update(sky::Buffer(), test::red); });
    refused(ErrorCode::empty_handle, {"Bundle"}, [&] { begin().draw(sky::Bundle()); });
    refused(ErrorCode::empty_handle, {"CommandList", "Device::record"}, [&] {
        sky::CommandList twice = gpu.record();
        gpu.submit(twice);
        gpu.submit(twice);
    });
}

TEST_CASE_FIXTURE(Mistakes, "another device's resource") {
    sky::Device other_gpu(test::device_desc());
    test::Scene other(other_gpu);
    refused(ErrorCode::wrong_device, {"quad", "another Device", "Create it again"},
            [&] { begin().draw(other.quad, plain, Box{}); });
    refused(ErrorCode::wrong_device, {"foreign"},
            [&] { begin().draw(quad, other.boxes({.name = "foreign"}), Box{}); });
    refused(ErrorCode::wrong_device, {"picture"}, [&] { begin({.targets = other.target}); });
    refused(ErrorCode::wrong_device, {"picture"},
            [&] { const sky::Material material(textured, {{"albedo", other.target}}); });
    refused(ErrorCode::wrong_device, {"quad"},
            [&] { list.update(other.quad.vertices(), test::corners); });
    refused(ErrorCode::wrong_device, {"CommandList"}, [&] { gpu.submit(other.list); });
}
