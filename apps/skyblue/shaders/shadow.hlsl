// Depth as the sun sees it. With MASKED, the holes of an alpha mask let light through.
#include "surface.hlsli"

cbuffer Sun { float4x4 to_sun; };

struct Pixel {
    float4 position : SV_Position;
#ifdef MASKED
    float3 uv_alpha : TEXCOORD;
#endif
};

Pixel vs(Vertex vertex) {
    Pixel pixel;
    pixel.position = mul(to_sun, float4(world_position(vertex), 1));
#ifdef MASKED
    pixel.uv_alpha = float3(map_uv(base_map, vertex.uv), vertex.color.a * vertex.base_color.a);
#endif
    return pixel;
}

#ifdef MASKED
void ps(Pixel pixel) {
    clip(base_texture.Sample(base_sampler, pixel.uv_alpha.xy).a * pixel.uv_alpha.z - alpha_cutoff);
}
#endif
