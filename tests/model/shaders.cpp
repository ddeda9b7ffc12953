#include "model/shaders.h"

#include "base/text.h"

namespace model {
namespace {

using sky::concat;

// `fetch` asks the view for its size, and so checks that too.
constexpr std::string_view fetch_hlsl = R"(
#if SOURCE == 0
RAW source;
uint fetch(uint i) { uint bytes; source.GetDimensions(bytes); return source.Load(i % (bytes / 4) * 4); }
#elif SOURCE == 1
StructuredBuffer<uint> source;
uint fetch(uint i) { uint count, stride; source.GetDimensions(count, stride); return source[i % count]; }
#else
Texture2DArray<uint> source;
uint fetch(uint i) {
    uint width, height, layers;
    source.GetDimensions(width, height, layers);
    return source[uint3(i % width, i / width % height, 0)];
}
#endif
)";

constexpr std::string_view kernel_hlsl = R"(
cbuffer Job { uint first; uint count; uint salt; };
#if TARGET == 0
RWByteAddressBuffer target;
void mix(uint i, uint word) { target.Store(i * 4, target.Load(i * 4) * 3 + word); }
#elif TARGET == 1
RWStructuredBuffer<uint> target;
void mix(uint i, uint word) { target[i] = target[i] * 3 + word; }
#elif TARGET == 2
RWTexture2DArray<uint> target;
void mix(uint i, uint word) {
    uint width, height, layers;
    target.GetDimensions(width, height, layers);
    uint3 texel = uint3(i % width, i / width, 0);
    target[texel] = target[texel] * 3 + word;
}
#else
AppendStructuredBuffer<uint> target;
#endif

[numthreads(GROUP_SIZE, 1, 1)]
void cs(uint id : SV_DispatchThreadID) {
#if TARGET == 3
    if (id == 0) for (uint i = first; i < first + count; ++i) target.Append(fetch(i) + salt);
#else
    if (id < count) mix(first + id, fetch(first + id) + salt);
#endif
})";

constexpr std::string_view painter_hlsl = R"(
cbuffer Canvas { uint width; uint height; uint salt; };
struct Varyings { float4 position : SV_Position; nointerpolation uint2 words : WORDS; };

#if OBJECT_CBUFFER
cbuffer Object { uint object; };
Varyings vs(uint vertex : WORD) {
#else
Varyings vs(uint vertex : WORD, uint object : OBJECT_WORD) {
#endif
    uint key = vertex + object;
    float2 centre = (float2(key % width, key / width % height) + 0.5) / float2(width, height);
    Varyings v = {float4(centre.x * 2 - 1, 1 - centre.y * 2, 0.5, 1), uint2(key, vertex)};
    return v;
}

uint ps(Varyings v) : SV_Target { return fetch(v.words.x) + v.words.y * 5 + salt; })";

/// Shaders read an append buffer as a structured one.
std::size_t source_index(Kind kind) {
    return static_cast<std::size_t>(kind == Kind::append ? Kind::structured : kind);
}

sky::Pipeline make_kernel(sky::Device& gpu, std::size_t source, std::size_t target,
                          const char* raw_type) {
    return gpu.create_pipeline(concat(fetch_hlsl, kernel_hlsl),
                               {.name = "kernel",
                                .defines = {{"SOURCE", concat(source)},
                                            {"RAW", raw_type},
                                            {"TARGET", concat(target)},
                                            {"GROUP_SIZE", concat(group_size)}}});
}

}  // namespace

Shaders::Shaders(sky::Device& gpu) {
    for (std::size_t target = 0; target < rw_kernels_.size(); ++target)
        rw_kernels_[target] = make_kernel(gpu, 0, target, "RWByteAddressBuffer");
    for (std::size_t source = 0; source < kernels_.size(); ++source) {
        for (std::size_t target = 0; target < kernels_[source].size(); ++target) {
            kernels_[source][target] = make_kernel(gpu, source, target, "ByteAddressBuffer");
        }
        for (std::size_t cbuffer = 0; cbuffer < painters_[source].size(); ++cbuffer) {
            painters_[source][cbuffer] = gpu.create_pipeline(
                concat(fetch_hlsl, painter_hlsl), {.name = "painter",
                                                   .defines = {{"SOURCE", concat(source)},
                                                               {"RAW", "ByteAddressBuffer"},
                                                               {"OBJECT_CBUFFER", concat(cbuffer)}},
                                                   .object_cbuffer = cbuffer == 0 ? "" : "Object"});
        }
    }
}

const sky::Pipeline& Shaders::kernel(Kind source, Kind target) const {
    return kernels_.at(source_index(source)).at(static_cast<std::size_t>(target));
}

const sky::Pipeline& Shaders::rw_kernel(Kind target) const {
    return rw_kernels_.at(static_cast<std::size_t>(target));
}

const sky::Pipeline& Shaders::painter(Kind source, bool object_cbuffer) const {
    return painters_.at(source_index(source)).at(object_cbuffer ? 1 : 0);
}

}  // namespace model
