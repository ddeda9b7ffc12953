#include "shader/entries.h"

#include "base/text.h"
#include "hlsl.h"

using namespace sky;
using namespace sky::shader;
using namespace test;

namespace {

// The entries found, as "vertex=vs pixel=ps".
std::string entries_in(const std::string& hlsl) {
    const Entries entries = choose_entries({}, outline_of(hlsl).functions, "a.hlsl");
    std::string text;
    for (std::size_t i = 0; i < stage_count; ++i) {
        const std::string& entry = entries.*entry_members[i];
        if (entry.empty()) continue;
        text += concat(text.empty() ? "" : " ", stage_name(static_cast<Stage>(i)), "=", entry);
    }
    return text;
}

}  // namespace

TEST_CASE("entries are found under the names that books and engines use") {
    const std::vector<std::pair<std::string, std::string>> names{
        {"vs", "ps"},
        {"VS", "PS"},
        {"VSMain", "PSMain"},
        {"vs_main", "fs_main"},
        {"main_vs", "MainPS"},
        {"vert", "frag"},
        {"vertex", "pixel"},
        {"vertex_main", "fragment_main"},
        {"VShader", "PShader"},
        {"RenderSceneVS", "RenderScenePS"},
        {"VS_Sky", "ps_sky"},
        {"ColorVertexShader", "ColorPixelShader"},
        {"VertexShaderFunction", "PixelShaderFunction"}};
    for (const auto& [vertex, pixel] : names) {
        CHECK(entries_in(concat("void ", vertex, "() {} void ", pixel, "() {}")) ==
              concat("vertex=", vertex, " pixel=", pixel));
    }
}

TEST_CASE("helpers, prototypes and other pipelines' stages are no entries") {
    CHECK(entries_in("float Geometry() {} float pixel() {} void gs();"
                     "void vs() {} void ps() { pixel(); Geometry(); }") == "vertex=vs pixel=ps");
    CHECK(entries_in("void vs() {} void shadow_vs() { vs(); }"
                     "[maxvertexcount(3)] void shadow_gs() {}") == "vertex=vs");
    CHECK(entries_in("struct S { void ps() {} }; void vs() {}") == "vertex=vs");
}

TEST_CASE("a pixel entry of any name is found by SV_Target") {
    CHECK(entries_in("void vs() {} float4 shade() : SV_TARGET {}") == "vertex=vs pixel=shade");
    const std::string layers = "void vs() {} struct Layers { float4 a : SV_Target1; };";
    CHECK(entries_in(layers + "Layers fill() {}") == "vertex=vs pixel=fill");
    CHECK(entries_in(layers + "Layers spare() {} Layers FillPS() {}") == "vertex=vs pixel=FillPS");
}

TEST_CASE("a compute entry is taken only if there is no vertex entry") {
    CHECK(entries_in("[numthreads(1, 1, 1)] void main() {}") == "compute=main");
    CHECK(entries_in("[numthreads(1, 1, 1)] void blur() {}") == "compute=blur");
    CHECK(entries_in("[numthreads(1, 1, 1)] void cs() {} void vs() {}") == "vertex=vs");
}

TEST_CASE("entries are sought after preprocessing") {
    const std::string hlsl = plain_vs + R"(
        // float4 ps_main() : SV_Target { return 0; }
        #ifdef LIT
        #define ENTRY ps
        float4 ENTRY() : SV_Target { return 1; }
        #endif)";
    CHECK_FALSE(compile(hlsl).has(Stage::pixel));
    CHECK(compile(hlsl, {.defines = {{"LIT"}}}).has(Stage::pixel));
}

TEST_CASE("named entries are the only ones used") {
    const std::string hlsl = plain_vs + "float4 ps() : SV_Target { return 1; }";
    CHECK_FALSE(compile(hlsl, {.entries = {.vertex = "vs"}}).has(Stage::pixel));
    check_contains(failure(ErrorCode::shader_link, hlsl, {.entries = {.pixel = "ps"}}),
                   "no vertex shader");
}

TEST_CASE("a missing or ambiguous entry is an error that lists the functions") {
    check_contains(failure(ErrorCode::shader_compile, "float4 draw() : SV_Position { return 0; }"),
                   "It defines draw.");
    check_contains(failure(ErrorCode::shader_compile, ""), "It defines no function.");
    check_contains(failure(ErrorCode::shader_compile, plain_vs + "void ps_a() {} void ps_b() {}"),
                   "could be any of ps_a, ps_b");
    check_contains(failure(ErrorCode::shader_compile, plain_vs, {.entries = {.vertex = "VS"}}),
                   "Did you mean 'vs'?");
}

TEST_CASE("a syntax error that hides the entries is reported as itself") {
    check_contains(failure(ErrorCode::shader_compile, "float f() { return 0;\n" + plain_vs),
                   "shader(2,");
}

TEST_CASE("the outline has every name that could be bound") {
    const Outline outline = outline_of(R"(
        struct Light { float3 color; } sun;
        cbuffer Frame : register(b0) { float4x4 view; Light lights[2]; float a : packoffset(c9), b; };
        Texture2D<float4> maps[4] : register(t0, space1);
        SamplerState old { Filter = ANISOTROPIC; AddressU = WRAP; };
        float gain <string label = "x; y";> = max(1, 2), bias = 1 < 2;
        static const float pi = 3.14; groupshared uint tile[64]; typedef float3 Color;
        float shade(float x) { float local = x; return local; }
        technique11 Main { pass First { SetPixelShader(NULL); } })");
    CHECK(outline.globals == std::vector<std::string>{"Frame", "a", "b", "bias", "gain", "lights",
                                                      "maps", "old", "sun", "view"});
}
