// The inputs of a scene's objects, as scene/scene.h and view/constants.h lay them out.
#include "common.hlsli"

struct MapTransform {
    float4 to_u;  // Multiplies (u, v, 1). W picks the second set of coordinates.
    float4 to_v;  // W is 1 if the material has this map.
};

cbuffer Surface {
    MapTransform maps[5];
    float alpha_cutoff;
    float normal_scale;
    float occlusion_strength;
    float blended;
};

static const uint base_map = 0;
static const uint metal_rough_map = 1;
static const uint normal_map = 2;
static const uint occlusion_map = 3;
static const uint emissive_map = 4;

Texture2D base_texture, metal_rough_texture, normal_texture, occlusion_texture, emissive_texture;
SamplerState base_sampler, metal_rough_sampler, normal_sampler, occlusion_sampler, emissive_sampler;

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 uv : TEXCOORD;  // Both sets.
    float4 color : COLOR;

    float4 world_x : OBJECT_WORLD_X;
    float4 world_y : OBJECT_WORLD_Y;
    float4 world_z : OBJECT_WORLD_Z;
    float4 base_color : OBJECT_BASE_COLOR;
    float3 emissive : OBJECT_EMISSIVE;
    float3 finish : OBJECT_FINISH;  // Metallic, roughness and unlit.
};

float3 world_position(Vertex vertex) {
    float3x4 world = float3x4(vertex.world_x, vertex.world_y, vertex.world_z);
    return mul(world, float4(vertex.position, 1));
}

float2 map_uv(uint map, float4 sets) {
    float3 uv = float3(maps[map].to_u.w > 0 ? sets.zw : sets.xy, 1);
    return float2(dot(maps[map].to_u.xyz, uv), dot(maps[map].to_v.xyz, uv));
}
