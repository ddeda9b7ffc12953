// The objects of a scene. TEXTURED reads the material's maps, and MASKED cuts holes by alpha.
#include "surface.hlsli"
#include "lighting.hlsli"

struct Pixel {
    float4 position : SV_Position;
    float3 world : WORLD;
    float3 normal : NORMAL;
    centroid float4 color : COLOR;
    nointerpolation float3 emissive : EMISSIVE;
    nointerpolation float3 finish : FINISH;
#ifdef TEXTURED
    float4 tangent : TANGENT;
    float4 uv : TEXCOORD;
#endif
};

// Zero stays zero: it marks a normal or a tangent that the mesh lacks.
float3 unit_or_zero(float3 v) {
    float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    return largest > 1e-30 ? normalize(v / max(largest, 1e-30)) : 0;
}

Pixel vs(Vertex vertex) {
    float3x3 world = float3x3(vertex.world_x.xyz, vertex.world_y.xyz, vertex.world_z.xyz);
    float3x3 cofactors =
        float3x3(cross(world[1], world[2]), cross(world[2], world[0]), cross(world[0], world[1]));
    float handedness = dot(world[0], cofactors[0]) < 0 ? -1 : 1;

    Pixel pixel;
    pixel.world = world_position(vertex);
    pixel.position = mul(view_projection, float4(pixel.world, 1));
    pixel.normal = unit_or_zero(mul(cofactors, vertex.normal)) * handedness;
    pixel.color = vertex.color * vertex.base_color;
    pixel.emissive = vertex.emissive;
    pixel.finish = vertex.finish;
#ifdef TEXTURED
    pixel.tangent.xyz = unit_or_zero(mul(world, vertex.tangent.xyz));
    pixel.tangent.w = vertex.tangent.w * handedness;
    pixel.uv = vertex.uv;
#endif
    return pixel;
}

#ifdef TEXTURED
// White if the material has no such map.
float4 read_map(uint map, Texture2D image, SamplerState filter, float4 sets) {
    float4 texel = 1;
    [branch] if (maps[map].to_v.w > 0) {
        texel = image.SampleBias(filter, map_uv(map, sets), mip_bias);
    }
    return texel;
}

// `normal` is that of the front face, and so is the result.
float3 mapped_normal(Pixel pixel, float3 normal) {
    // How the surface runs along u, and against v, because green points up the image.
    float2 uv = map_uv(normal_map, pixel.uv);
    float2 du = float2(ddx(uv.x), ddy(uv.x));
    float2 dv = float2(ddx(uv.y), ddy(uv.y));
    float flip = du.x * dv.y < du.y * dv.x ? -1 : 1;
    float3 tangent = (ddx(pixel.world) * dv.y - ddy(pixel.world) * dv.x) * flip;
    float3 upwards = (ddx(pixel.world) * du.y - ddy(pixel.world) * du.x) * flip;

    bool given = pixel.tangent.w != 0;
    tangent = given ? pixel.tangent.xyz : tangent;
    tangent = unit_or_zero(tangent - normal * dot(normal, tangent));
    float3 bitangent = cross(normal, tangent);
    bitangent *= (given ? pixel.tangent.w : dot(bitangent, upwards)) < 0 ? -1 : 1;

    float3 bent = read_map(normal_map, normal_texture, normal_sampler, pixel.uv).xyz * 2 - 1;
    return unit_or_zero((tangent * bent.x + bitangent * bent.y) * normal_scale + normal * bent.z);
}
#endif

float4 ps(Pixel pixel, bool front : SV_IsFrontFace) : SV_Target {
    float side = front ? 1 : -1;
    float3 flat_normal = cross(ddy(pixel.world), ddx(pixel.world)) * side;
    float3 normal = unit_or_zero(any(pixel.normal) ? pixel.normal : flat_normal);

    Point p;
    p.position = pixel.world;
    p.towards_eye = normalize(eye.xyz - pixel.world * eye.w);
    p.smooth_normal = normal * side;
    p.occlusion = 1;
    float4 base = pixel.color;
    float2 metal_rough = pixel.finish.xy;
    float3 emissive = pixel.emissive;
#ifdef TEXTURED
    base *= read_map(base_map, base_texture, base_sampler, pixel.uv);
    metal_rough *= read_map(metal_rough_map, metal_rough_texture, metal_rough_sampler, pixel.uv).bg;
    emissive *= read_map(emissive_map, emissive_texture, emissive_sampler, pixel.uv).rgb;
    p.occlusion = lerp(1, read_map(occlusion_map, occlusion_texture, occlusion_sampler, pixel.uv).r,
                       occlusion_strength);
    [branch] if (maps[normal_map].to_v.w > 0) normal = mapped_normal(pixel, normal);
#endif
#ifdef MASKED
    clip(base.a - alpha_cutoff);
#endif
    p.normal = normal * side;
    p.albedo = base.rgb;
    p.metallic = saturate(metal_rough.x);
    p.roughness = saturate(metal_rough.y);

    bool unlit = pixel.finish.z > 0;
    return float4(unlit ? base.rgb : tone_map(shade(p) + emissive), blended > 0 ? base.a : 1);
}
