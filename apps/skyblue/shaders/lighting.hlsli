// The metallic-roughness model of glTF 2.0, under a sun and a panorama.

cbuffer Light {
    float4x4 to_shadow;  // From the world to the shadow map's clip space.
    float3 towards_sun;
    float shadow_texel;  // Its size in the world.
    float3 sun_color;
    float roughest_level;  // Of `reflections`.
    float4 diffuse_factors[9];
};
Texture2D<float> shadow_map;
SamplerComparisonState shadow_sampler;
TextureCube reflections;
SamplerState linear_clamp;

struct Point {
    float3 position;
    float3 towards_eye;
    float3 smooth_normal;  // Before the normal map.
    float3 normal;
    float3 albedo;
    float metallic;
    float roughness;
    float occlusion;
};

float sun_visibility(Point p) {
    float3 lifted = p.position + p.smooth_normal * (2 * shadow_texel);
    float3 place = mul(to_shadow, float4(lifted, 1)).xyz;
    place.xy = place.xy * float2(0.5, -0.5) + 0.5;
    return (shadow_map.SampleCmpLevelZero(shadow_sampler, place.xy, place.z, int2(0, 0)) +
            shadow_map.SampleCmpLevelZero(shadow_sampler, place.xy, place.z, int2(1, 0)) +
            shadow_map.SampleCmpLevelZero(shadow_sampler, place.xy, place.z, int2(0, 1)) +
            shadow_map.SampleCmpLevelZero(shadow_sampler, place.xy, place.z, int2(1, 1))) / 4;
}

float3 sun_light(Point p, float3 diffuse, float3 f0, float n_v) {
    float3 halfway = normalize(towards_sun + p.towards_eye);
    float n_l = saturate(dot(p.normal, towards_sun));
    float n_h = saturate(dot(p.normal, halfway));
    // The sun is a disc, so even a mirror shows a highlight.
    float alpha2 = pow(max(p.roughness * p.roughness, 0.01), 2);

    // Without its 1 / pi, which `sun_color` has.
    float distribution = alpha2 / pow(n_h * n_h * (alpha2 - 1) + 1, 2);
    float visibility = 0.5 / (n_l * sqrt(lerp(n_v * n_v, 1, alpha2)) +
                              n_v * sqrt(lerp(n_l * n_l, 1, alpha2)));
    float3 fresnel = lerp(f0, 1, pow(1 - saturate(dot(p.towards_eye, halfway)), 5));
    return lerp(diffuse, distribution * visibility, fresnel) * sun_color * n_l;
}

float3 diffuse_light(float3 n) {
    float terms[9] = {1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z,
                      n.x * n.x - n.y * n.y};
    float3 sum = 0;
    [unroll] for (uint i = 0; i < 9; ++i) sum += diffuse_factors[i].rgb * terms[i];
    return max(sum, 0);
}

// The share of light from all around that is mirrored: the fit of Karis, "Physically Based Shading
// on Mobile", which needs no table.
float3 specular_albedo(float3 f0, float roughness, float n_v) {
    float4 fit = roughness * float4(-1, -0.0275, -0.572, 0.022) + float4(1, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y;
    float2 scale_bias = float2(-1.04, 1.04) * grazing + fit.zw;
    // Rough metal would be too dark without the light that bounces more than once.
    return (f0 * scale_bias.x + scale_bias.y) * (1 + f0 * (1 / (scale_bias.x + scale_bias.y) - 1));
}

float3 shade(Point p) {
    float3 diffuse = p.albedo * (1 - p.metallic);
    float3 f0 = lerp(0.04, p.albedo, p.metallic);
    float n_v = clamp(dot(p.normal, p.towards_eye), 1e-3, 1);

    float3 mirrored = reflections.SampleLevel(linear_clamp, reflect(-p.towards_eye, p.normal),
                                              p.roughness * roughest_level).rgb;
    float3 ambient = lerp(diffuse * diffuse_light(p.normal), mirrored,
                          saturate(specular_albedo(f0, p.roughness, n_v)));
    return ambient * p.occlusion + sun_light(p, diffuse, f0, n_v) * sun_visibility(p);
}
