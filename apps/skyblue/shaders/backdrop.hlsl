// The panorama behind a scene.
#include "common.hlsli"

Texture2D backdrop;
SamplerState panorama_sampler;

Ray vs(uint vertex : SV_VertexID) { return covering_ray(vertex, ray_center, ray_right, ray_up); }

float4 ps(Ray ray) : SV_Target {
    // An explicit level, because the coordinates jump at the panorama's seam.
    float2 uv = panorama_uv(ray.direction);
    float3 light = backdrop.SampleLevel(panorama_sampler, uv, backdrop_level).rgb;
    return float4(tone_map(clamp(light, 0, 1e9)), 1);
}
