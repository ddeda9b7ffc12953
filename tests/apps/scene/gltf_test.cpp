#include "apps/scene/loading.h"

namespace test {
namespace {

using Indices = std::vector<std::uint32_t>;

TEST_CASE("a model is the same from a .glb, a file beside it and a data URI") {
    Model model = triangle_model();
    model.object(first_positions);
    const TempFolder folder;
    folder.write("a b/100% 数据.bin", model.buffer());
    const std::string embedded =
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";

    for (const std::string& file :
         {model.glb(), model.gltf(embedded), model.gltf("a b/100% 数据.bin"),
          model.gltf("a%20b/100%25%20%E6%95%B0%E6%8D%AE.bin"),
          "\xef\xbb\xbf" + model.gltf(embedded)}) {
        const viewer::Scene scene = load_text(file, folder.path("model.gltf"));
        REQUIRE(scene.objects.size() == 1);
        check_close(scene.geometries[0].vertices[1].position, {1, 0, 0});
        check_close(scene.geometries[0].vertices[2].position, {0, 1, 0});
        CHECK(scene.notes.empty());
    }
}

TEST_CASE("a model is told by its extension in any case, or by its first bytes") {
    const std::string glb = Model().glb();
    CHECK(viewer::gltf::is_gltf({}, "C:\\a.b\\MODEL.GLTF"));
    CHECK(viewer::gltf::is_gltf(std::as_bytes(std::span(glb)), "avatar.vrm"));
    CHECK_FALSE(viewer::gltf::is_gltf({}, "model.gltf/picture"));
}

TEST_CASE("every primitive mode becomes a list that keeps its winding") {
    const std::vector<Indices> expected{{0, 1, 2, 3},       {0, 1, 2, 3}, {3, 0, 0, 1, 1, 2, 2, 3},
                                        {0, 1, 1, 2, 2, 3}, {0, 1, 2},    {0, 1, 2, 1, 3, 2},
                                        {1, 2, 0, 2, 3, 0}};
    for (std::size_t mode = 0; mode < expected.size(); ++mode) {
        CAPTURE(mode);
        Model model;
        model.floats(std::vector<float>(12), 3);
        model.object(concat(first_positions, R"(,"mode":)", mode));
        const viewer::Scene scene = load(model);
        CHECK(scene.geometries.at(0).indices == expected[mode]);
        CHECK((scene.geometries[0].topology == sky::Topology::triangles) == (mode >= 4));
        CHECK(scene.objects.at(0).finish.unlit == (mode < 4 ? 1 : 0));
    }
}

TEST_CASE("accessors may be interleaved, normalised and sparse") {
    Model model;
    model.view(std::vector<std::int16_t>{-32768, 0, 32767, 0, -1, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0},
               R"(,"byteStride":16)");
    model.view(std::vector<std::uint8_t>{1});
    model.view(std::vector<std::int16_t>{0, 32767, 0});
    model.add("accessors", R"({"bufferView":0,"componentType":5122,"normalized":true,"count":2,
        "type":"VEC3","sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},
        "values":{"bufferView":2}}})");
    model.add("accessors", R"({"bufferView":0,"byteOffset":8,"componentType":5123,
        "normalized":true,"count":2,"type":"VEC3"})");
    model.object(R"("attributes":{"POSITION":0,"COLOR_0":1},"mode":1)");

    const std::vector<viewer::Vertex> vertices = load(model).geometries.at(0).vertices;
    check_close(vertices.at(0).position, {-1, 0, 1});
    check_close(vertices.at(1).position, {0, 1, 0});
    CHECK(vertices[0].color == std::array<std::uint16_t, 4>{0xffff, 0, 0, 0xffff});
    CHECK(vertices[1].color == std::array<std::uint16_t, 4>{0, 0xffff, 0, 0xffff});
}

TEST_CASE("primitives share vertices, and materials that differ in factors share a surface") {
    Model model = triangle_model();
    model.indices({2, 1, 0});
    model.add("materials", R"({"pbrMetallicRoughness":{"roughnessFactor":0.25}})");
    model.object(first_positions);
    model.object(concat(first_positions, R"(,"material":0)"));
    model.object(concat(first_positions, R"(,"indices":1)"));
    const viewer::Scene scene = load(model);
    CHECK(scene.geometries.size() == 1);
    CHECK(scene.shapes.size() == 2);
    CHECK(scene.surfaces.size() == 1);
    CHECK(scene.objects.at(1).finish.roughness == 0.25f);
    CHECK(scene.geometries[0].indices == Indices{0, 1, 2, 2, 1, 0});
}

TEST_CASE("a node's transform follows its parent's") {
    Model model = triangle_model();
    model.object(first_positions, R"(,"scale":[2,3,1],"rotation":[0,0,0.70710678,0.70710678])");
    model.add("nodes", R"({"children":[0],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,10,20,30,1]})");
    const viewer::Scene scene = load(model);
    check_close(scene.bounds.low, {7, 20, 30});
    check_close(scene.bounds.high, {10, 22, 30});
}

TEST_CASE("a chain of 100,000 nodes loads") {
    constexpr std::size_t count = 100'000;
    Model model = triangle_model();
    model.object(first_positions);
    for (std::size_t i = 1; i < count; ++i) {
        model.add("nodes", concat(R"({"mesh":0,"translation":[1,0,0],"children":[)", i - 1, "]}"));
    }
    const viewer::Scene scene = load(model);
    CHECK(scene.objects.size() == count);
    CHECK(scene.shapes.size() == 1);
    CHECK(scene.bounds.high.x == count);
}

TEST_CASE("the scene is the one asked for, or the file's own") {
    Model model = triangle_model();
    model.object(first_positions);
    model.object(first_positions, R"(,"translation":[5,0,0],"children":[2])");
    model.object(first_positions);
    model.set("scenes", R"([{"nodes":[0]},{"nodes":[1,2]}])");
    model.set("scene", "1");
    CHECK(load(model).objects.size() == 2);
    CHECK(load(model).bounds.low.x == 5);
    CHECK(load_text(model.glb(), "model.glb", 0).bounds.low.x == 0);
    check_contains(
        error_of(sky::ErrorCode::out_of_range, [&] { load_text(model.glb(), "model.glb", 2); }),
        "has no scene 2");
}

TEST_CASE("a node with instances appears once for each") {
    Model model = triangle_model();
    model.floats({0, 0, 0, 0, 0, 4}, 3);
    model.object(first_positions, R"(,"translation":[1,0,0],
        "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}})");
    const viewer::Scene scene = load(model);
    CHECK(scene.objects.size() == 2);
    check_close(scene.bounds.high, {2, 1, 4});
}

TEST_CASE("skins and morphs are at rest, and the notes say so") {
    Model model = triangle_model();
    model.floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1}, 16);
    model.object(concat(first_positions, R"(,"targets":[{"POSITION":0}])"),
                 R"(,"skin":0,"translation":[9,9,9])");
    model.add("nodes", R"({"translation":[0,5,0]})");
    model.add("skins", R"({"joints":[1],"inverseBindMatrices":1})");
    model.set("extensionsUsed", R"(["KHR_materials_unlit","KHR_materials_sheen"])");
    const viewer::Scene scene = load(model);
    check_close(scene.bounds.low, {0, 3, 0});
    REQUIRE(scene.notes.size() == 3);
    check_contains(scene.notes[0], "Skins are shown in their rest pose");
    check_contains(scene.notes[1], "Morphs are shown in their rest pose");
    check_contains(scene.notes[2], "ignored: KHR_materials_sheen.");
}

TEST_CASE("a texture keeps its image's meaning, its sampler and its coordinates") {
    const TempFolder folder;
    sky::save_png(picture(1, {{1, 2, 3, 4}}), folder.path("one.png"));
    Model model = triangle_model();
    model.floats({0, 0, 0.5f, 0.25f, 0, 0}, 2);
    model.set("images", R"([{"uri":"one.png"}])");
    model.set("samplers", R"([{"magFilter":9728,"minFilter":9985,"wrapS":33648,"wrapT":33071}])");
    model.set("textures", R"([{"source":0,"sampler":0}])");
    model.set("materials", R"([{"normalTexture":{"index":0,"texCoord":3},
        "emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":
            {"texCoord":3,"offset":[0.5,0],"scale":[2,3],"rotation":1.5707963}}}}])");
    model.object(R"("attributes":{"POSITION":0,"TEXCOORD_3":1},"material":0)");

    const viewer::Scene scene = load_text(model.glb(), folder.path("model.glb"));
    const viewer::TextureUse& normal = scene.surfaces.at(0).maps[viewer::normal_map];
    const viewer::TextureUse& glow = scene.surfaces[0].maps[viewer::emissive_map];
    CHECK((scene.images.at(normal.image.value_or(9)).image.shape().format ==
           sky::Format::rgba8_unorm));
    CHECK(
        (scene.images.at(glow.image.value_or(9)).image.shape().format == sky::Format::rgba8_srgb));
    CHECK((scene.samplers.at(glow.sampler) == sky::Sampler{.magnify = sky::Filter::point,
                                                           .mip = sky::Filter::point,
                                                           .address_u = sky::Address::mirror,
                                                           .address_v = sky::Address::clamp}));
    CHECK(scene.geometries[0].vertices[1].uv.at(glow.uv).y == 0.25f);
    check_close({glow.to_u[0], glow.to_u[1], glow.to_u[2]}, {0, 3, 0.5f});
    check_close({glow.to_v[0], glow.to_v[1], glow.to_v[2]}, {-2, 0, 0});
}

}  // namespace
}  // namespace test
