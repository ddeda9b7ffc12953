#include "base/text.h"
#include "hlsl.h"

using namespace sky;
using namespace sky::shader;
using namespace test;

namespace {

std::string two_stages(std::string_view outputs, std::string_view inputs) {
    return concat("struct Out { ", outputs, " }; struct In { ", inputs, " };",
                  "Out vs() { return (Out)1; } float4 ps(In input) : SV_Target { return 1; }");
}

std::string link_failure(std::string_view outputs, std::string_view inputs) {
    return failure(ErrorCode::shader_link, two_stages(outputs, inputs));
}

const std::string tessellated = R"(
    #ifndef TAKEN
    #define TAKEN 3
    #endif
    #ifndef EXTRA
    #define EXTRA WIDTH
    #endif
    struct Point { float4 at : POSITION; };
    struct Factors { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 w : WIDTH; };
    struct Given { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 w : EXTRA; };
    struct Corner { float4 at : SV_Position; };
    Point VS(Point p) { return p; }
    Factors factors() { return (Factors)1; }
    [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(3)] [patchconstantfunc("factors")]
    Point HS(InputPatch<Point, 4> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
    [domain("tri")] float4 DS(Given given, const OutputPatch<Point, TAKEN> patch,
                              uint id : SV_PrimitiveID) : SV_Position {
        return patch[0].at + given.w.x + id;
    }
    [maxvertexcount(1)] void GS(triangle Corner corners[3], uint id : SV_PrimitiveID,
                                inout PointStream<Corner> points) { points.Append(corners[id]); }
    float4 PS() : SV_Target { return 1; })";

}  // namespace

TEST_CASE("a pixel shader may take fewer values, narrower ones and generated ones") {
    const std::string_view outputs =
        "float4 p : SV_Position; float3 uv : TEXCOORD; float4 c : COLOR;";
    CHECK_NOTHROW(compile(two_stages(outputs, "float4 p : SV_POSITION; float2 uv : texcoord0;")));
    CHECK_NOTHROW(compile(two_stages(
        outputs,
        concat(outputs,
               "uint id : SV_PrimitiveID;"
               "bool front : SV_IsFrontFace; uint n : SV_SampleIndex; uint mask : SV_Coverage;"))));
}

TEST_CASE("a value that is missing, misplaced or of another type is named") {
    const std::string_view outputs = "float4 p : SV_Position; float2 uv : TEXCOORD;";
    check_contains(link_failure(outputs, "float4 p : SV_Position; float3 n : NORMAL;"),
                   "takes NORMAL0, but the vertex shader gives only SV_POSITION, TEXCOORD0");
    check_contains(
        link_failure(outputs, "float2 uv : TEXCOORD;"),
        "takes TEXCOORD0 from register 0.xy, but the vertex shader puts it in register 1.xy");
    check_contains(link_failure(outputs, "float4 p : SV_Position; float3 uv : TEXCOORD;"),
                   "as float3, but the vertex shader gives it as float2");
    check_contains(link_failure(outputs, "float4 p : SV_Position; uint2 uv : TEXCOORD;"),
                   "as uint2");
    check_contains(link_failure("float4 p : POSITION;", "float4 p : POSITION;"), "no SV_Position");
}

TEST_CASE("reading a component that was never written is an error") {
    const LogCapture warnings;
    check_contains(failure(ErrorCode::shader_link, R"(
        struct Out { float4 p : SV_Position; float4 color : COLOR; };
        Out vs() { Out o; o.p = 0; o.color.rgb = 1; return o; }
        float4 ps(Out o) : SV_Target { return o.color; })"),
                   "COLOR0 and reads its .w, which the vertex shader never writes");
}

TEST_CASE("five stages link, and tell what they take") {
    const Program program = compile(tessellated);
    CHECK(program.has(Stage::domain));
    CHECK(program.patch_points == 4);
    CHECK(program.primitive_vertices == 3);
}

TEST_CASE("hull and domain shaders must agree") {
    check_contains(failure(ErrorCode::shader_link, tessellated, {.defines = {{"TAKEN", "4"}}}),
                   "gives 3 control points");
    check_contains(failure(ErrorCode::shader_link, tessellated, {.defines = {{"EXTRA", "DEPTH"}}}),
                   "takes DEPTH0");
    check_contains(
        failure(ErrorCode::shader_link, tessellated, {.entries = {.vertex = "VS", .hull = "HS"}}),
        "Add the domain shader");
}

TEST_CASE("two bindings on one register clash only within a stage") {
    const std::string buffers = R"(
        cbuffer A : register(b0) { float4 a; };
        cbuffer B : register(b0) { float4 b; };
        float4 vs() : SV_Position { return a; })";
    CHECK(compile(buffers + "float4 ps() : SV_Target { return b; }").slots.size() == 2);
    check_contains(
        failure(ErrorCode::register_clash, buffers + "float4 ps() : SV_Target { return a + b; }"),
        "register b0 is asked for by 'A' and 'B'");
    check_contains(failure(ErrorCode::register_clash, plain_vs + R"(Buffer<float4> a : register(t0);
        Buffer<float4> b : register(t0); float4 ps() : SV_Target { return a[0] + b[0]; })"),
                   "shader(3,");
}

TEST_CASE("an unbounded array that leaves no register for the others is told to take a space") {
    check_contains(failure(ErrorCode::register_clash, plain_vs + R"(
        Buffer<float4> all[]; Buffer<float4> one;
        float4 ps() : SV_Target { return all[0][0] + one[0]; })"),
                   "space1");
}

TEST_CASE("stages and targets share the u registers") {
    const std::string stages = R"(
        float4 vs(uint id : SV_VertexID) : SV_Position { a[id] = 1; return 0; }
        float4 ps(float4 at : SV_Position) : SV_Target { b[at.x] = 1; return 1; })";
    check_contains(failure(ErrorCode::register_clash, "RWBuffer<uint> a, b;" + stages),
                   "'a' is in register u0, which the colour targets take");
    check_contains(failure(ErrorCode::register_clash,
                           "RWBuffer<uint> a : register(u1), b : register(u1);" + stages),
                   "both take register u1");
    CHECK_NOTHROW(compile("RWBuffer<uint> a : register(u1), b : register(u2);" + stages));
}
