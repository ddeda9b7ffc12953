#include <algorithm>
#include <random>

#include "apps/scene/loading.h"

namespace test {
namespace {

using enum sky::ErrorCode;

void check_refused(std::string_view file, sky::ErrorCode code, std::string_view cause) {
    const std::string message = error_of(code, [&] { load_text(file); });
    check_contains(message, "model.glb: ");
    check_contains(message, cause);
}

/// A model that uses most of what the loader reads.
Model rich_model() {
    Model model = triangle_model();
    model.indices({0, 1, 2});
    model.add("accessors", R"({"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,
        "indices":{"bufferView":1,"byteOffset":4,"componentType":5123},"values":{"bufferView":0}}})");
    model.floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 16);
    model.object(
        R"("attributes":{"POSITION":0,"NORMAL":2,"COLOR_0":0},"indices":1,"mode":4,"material":0)",
        R"(,"children":[1],"scale":[1,1,1])");
    model.add("nodes", R"({"camera":0,"children":[2]})");
    model.add("nodes", R"({"mesh":0,"skin":0})");
    model.add("nodes",
              R"({"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}})");
    model.set("materials", R"([{"alphaMode":"MASK","emissiveFactor":[1,0,0]}])");
    model.set("cameras", R"([{"type":"perspective","perspective":{"yfov":1,"znear":1}}])");
    model.set("skins", R"([{"joints":[1],"inverseBindMatrices":3}])");
    model.set("scenes", R"([{"nodes":[0,3]}])");
    return model;
}

TEST_CASE("a broken model gets an error that names the place and the cause") {
    struct Damage {
        std::string_view from;
        std::string_view to;
        std::string_view cause;
        sky::ErrorCode code = bad_file;
    };
    const TempFolder folder;
    folder.write("data.bin", rich_model().buffer());
    for (const auto& [from, to, cause, code] : std::initializer_list<Damage>{
             {R"("mesh":0)", R"("mesh":7)", "nodes[0].mesh is 7, which is out of range"},
             {R"("mesh":0)", R"("mesh":-1)", "nodes[0].mesh must be a whole number"},
             {R"("indices":1,)", R"("indices":9,)", "primitives[0].indices is 9"},
             {R"("indices":1,)", R"("indices":0,)", "accessors[0].type must be SCALAR"},
             {R"("material":0)", R"("material":1)", "the length of 'materials' is 1"},
             {R"("count":3,"type":"VEC3"})", R"("count":4,"type":"VEC3"})",
              "accessors[0] is out of range: it ends at byte 48 of a bufferView of 36"},
             {R"("count":3,"type":"VEC3"})", R"("count":1e15,"type":"VEC3"})", "is out of range"},
             {R"("count":3,"type":"VEC3"})", R"("type":"VEC3"})", "accessors[0].count is missing"},
             {R"("count":3,"type":"VEC3","s)", R"("count":4,"type":"VEC3","s)",
              "accessors[2] has 4 elements, but the POSITION beside it has 3"},
             {R"("count":3,"type":"VEC3","s)", R"("count":4e9,"type":"VEC3","s)", "the limit",
              limit_exceeded},
             {R"("SCALAR","bufferView":1)", R"("SCALAR","byteOffset":12,"bufferView":0)",
              "primitives[0] has the index 16256, which is out of range for 3 vertices"},
             {R"("bufferView":1,"byteOffset":4)", R"("bufferView":0,"byteOffset":14)",
              "accessors[2].sparse has the index 16256"},
             {R"("byteLength":36)", R"("byteLength":3600)", "bufferViews[0] is out of range"},
             {R"("byteLength":36)", R"("byteLength":36,"byteStride":4)",
              "byteStride must be from 12"},
             {R"("byteLength":108)", R"("byteLength":109)", "buffers[0] is truncated"},
             {R"("skin":0)", R"("skin":0,"children":[0])", "the nodes form a cycle"},
             {R"("skin":0)", R"("skin":0,"children":[1])", "is a child of node 0 already"},
             {R"("scale":[1,1,1])", R"("scale":[1,1])", "scale must be an array of 3 numbers"},
             {R"("scale":[1,1,1])", R"("scale":[1e30,1,1])", "too far from the origin"},
             {R"("mode":4)", R"("mode":7)", "mode must be from 0 to 6"},
             {R"("yfov":1)", R"("yfov":60)", "yfov must be between 0 and pi"},
             {"MASK", "CLEAR", "materials[0].alphaMode must be OPAQUE, MASK or BLEND"},
             {R"("2.0")", R"("1.0")", "only glTF 2 is read", unsupported},
             {R"("scenes")", R"("extensionsRequired":["KHR_draco_mesh_compression"],"scenes")",
              "KHR_draco_mesh_compression, which the viewer lacks", unsupported},
             {"data.bin", "gone.bin", "gone.bin: there is no such file", file_not_found},
             {"data.bin", "data:;base64,A*", "base64 does not allow"},
             {R"("scenes":)", R"("scenes")", "not valid JSON in UTF-8: parse error at line"}}) {
        std::string file = rich_model().gltf("data.bin");
        INFO(std::string(to));
        REQUIRE(file.find(from) != std::string::npos);
        file.replace(file.find(from), from.size(), to);
        const std::string path = folder.path("model.gltf");
        const std::string message = error_of(code, [&] { load_text(file, path); });
        check_contains(message, path);
        check_contains(message, cause);
    }
}

TEST_CASE("only relative paths are read") {
    const TempFolder folder;
    const Model model = rich_model();
    const std::string existing = folder.write("data.bin", model.buffer());
    for (std::string uri : {existing, "file://" + existing, std::string("%2Fdata.bin"),
                            std::string("%5Cdata.bin"), std::string("scheme:data.bin")}) {
        std::ranges::replace(uri, '\\', '/');
        check_refused(model.gltf(uri), unsupported, "only local files are read");
    }
}

TEST_CASE("what is no glTF file is refused") {
    const std::string glb = rich_model().glb();
    check_refused("", bad_file, "the file is empty");
    check_refused("{}", bad_file, "asset is missing, so this is not a glTF file");
    check_refused(std::string(100'000, '[') + std::string(100'000, ']'), bad_file,
                  "must be an object");
    check_refused(glb.substr(0, 8), bad_file, "truncated");
    check_refused(glb.substr(0, glb.size() - 1), bad_file, "truncated");
}

TEST_CASE("a small file cannot ask for endless objects") {
    Model model = triangle_model();
    model.add("accessors", R"({"componentType":5126,"count":100000,"type":"VEC3"})");
    std::string primitives(first_positions);
    for (int i = 0; i < 100; ++i) primitives += concat("},{", first_positions);
    model.object(primitives,
                 R"(,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":1}}})");
    check_refused(model.glb(), limit_exceeded, "5000000 objects");
}

TEST_CASE("a damaged model loads or gives an error, and never crashes") {
    const std::string whole = rich_model().glb();
    REQUIRE(load_text(whole).objects.size() == 5);
    std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the run must repeat
    int loaded = 0;
    constexpr int rounds = 1500;
    for (int round = 0; round < rounds; ++round) {
        std::string file = whole;
        // Most changes go to digits, because other ones rarely get past the JSON parser.
        for (auto changes = 1 + (random() % 3); changes > 0; --changes) {
            const std::size_t place = random() % file.size();
            const std::size_t digit = file.find_first_of("0123456789", place);
            if (round % 4 == 0 || digit == std::string::npos) {
                file[place] = static_cast<char>(random());
            } else {
                file[digit] = static_cast<char>('0' + (random() % 10));
            }
        }
        try {
            load_text(file);
            ++loaded;
        } catch (const sky::Error& error) {
            check_contains(error.what(), "model.glb: ");
        }
    }
    CHECK(loaded > 0);
    CHECK(loaded < rounds);
}

}  // namespace
}  // namespace test
