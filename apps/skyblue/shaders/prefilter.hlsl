// Blurs a panorama into one face of one level of the reflection cube, with the GGX lobe of that
// level's roughness. After Karis, "Real Shading in Unreal Engine 4", and Krivanek and Colbert,
// "Real-time Shading with Filtered Importance Sampling".
#include "common.hlsli"

cbuffer Face {
    float3 face_center;
    float roughness;
    float3 face_right;
    float texel_solid_angle;  // Of the panorama, at its equator.
    float3 face_up;
    uint sample_count;
};
Texture2D panorama;
SamplerState panorama_sampler;

Ray vs(uint vertex : SV_VertexID) { return covering_ray(vertex, face_center, face_right, face_up); }

float4 ps(Ray ray) : SV_Target {
    const float golden_angle = 2.39996323;
    float3 normal = normalize(ray.direction);
    float3 up = abs(normal.y) < 0.999 ? float3(0, 1, 0) : float3(1, 0, 0);
    float3 side = normalize(cross(up, normal));
    float3x3 to_world = float3x3(side, cross(normal, side), normal);
    float alpha2 = max(pow(roughness * roughness, 2), 1e-6);

    float4 sum = 0;
    [loop] for (uint i = 0; i < sample_count; ++i) {
        float share = (i + 0.5) / sample_count;
        float cosine2 = (1 - share) / (1 + (alpha2 - 1) * share);
        float2 around = float2(cos(i * golden_angle), sin(i * golden_angle));
        float height = 2 * cosine2 - 1;
        float3 mirrored = float3(around * sqrt(saturate(1 - height * height)), height);

        // Each sample reads a level whose texels are as large as its share of the lobe.
        float density = alpha2 / (4 * pi * pow(1 + (alpha2 - 1) * cosine2, 2));
        float level = 0.5 * log2(1 / (sample_count * density * texel_solid_angle)) + 0.5;
        float2 uv = panorama_uv(mul(mirrored, to_world));
        sum += float4(panorama.SampleLevel(panorama_sampler, uv, level).rgb, 1) * saturate(height);
    }
    return float4(min(sum.rgb / sum.a, 65504), 1);
}
