cbuffer Scene {
    float4x4 view_projection;
    float4x4 clip_to_world;
    float4x4 sun_projection;
    float4 eye;
    float4 to_sun;
};
uint face;

Texture2D colors;
Texture2D normals;
Texture2D<float> depths;
Texture2D<float> shadow_map;
TextureCube sky_map;
Texture2D radiance;
SamplerState linear_clamp;
SamplerComparisonState shadow_test;

static const float3 sunlight = float3(2.6, 2.0, 1.4);

// The shadow map and the G-buffer.

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4x4 world : OBJECT_WORLD;
    float4 color : OBJECT_COLOR;
};

struct Surface {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float4 color : COLOR;
};

float4 cast_shadow(Vertex vertex) : SV_Position {
    return mul(sun_projection, mul(vertex.world, float4(vertex.position, 1)));
}

Surface project(Vertex vertex) {
    Surface surface = {mul(view_projection, mul(vertex.world, float4(vertex.position, 1))),
                       normalize(mul((float3x3)vertex.world, vertex.normal)), vertex.color};
    return surface;
}

void fill_gbuffer(Surface surface, out float4 color : SV_Target0, out float4 normal : SV_Target1) {
    color = surface.color;
    normal = float4(normalize(surface.normal), 0);
}

// The passes that cover their target with one triangle.

struct Pixel {
    float4 position : SV_Position;
    float2 clip : CLIP;
};

Pixel cover_screen(uint id : SV_VertexID) {
    float2 corner = float2(id == 1 ? 3 : -1, id == 2 ? 3 : -1);
    Pixel pixel = {float4(corner, 0, 1), corner};
    return pixel;
}

float2 to_uv(float2 clip) { return clip * float2(0.5, -0.5) + 0.5; }

float4 paint_sky(Pixel pixel) : SV_Target {
    float x = pixel.clip.x, y = pixel.clip.y;
    float3 rays[6] = {{1, y, -x}, {-1, y, x}, {x, 1, -y}, {x, -1, y}, {x, y, 1}, {-x, y, -1}};
    float3 ray = normalize(rays[face]);
    float3 horizon = float3(0.95, 0.85, 0.8);
    float3 color = ray.y > 0 ? lerp(float3(0.08, 0.27, 0.8), horizon, exp(-9 * ray.y))
                             : lerp(float3(0.3, 0.22, 0.14), horizon, exp(14 * ray.y));
    float towards_sun = saturate(dot(ray, to_sun.xyz));
    return float4(color + sunlight * (pow(towards_sun, 12) * 0.2 + pow(towards_sun, 300) * 4), 1);
}

float sun_visibility(float3 position) {
    float3 seen = mul(sun_projection, float4(position, 1)).xyz;
    if (any(abs(seen) > 1)) return 1;
    float sum = 0;
    [unroll] for (int i = 0; i < 9; ++i) {
        sum += shadow_map.SampleCmpLevelZero(shadow_test, to_uv(seen.xy), seen.z,
                                             int2(i % 3 - 1, i / 3 - 1));
    }
    return sum / 9;
}

float3 sky(float3 ray, float blur) { return sky_map.SampleLevel(linear_clamp, ray, blur).rgb; }

float4 light(Pixel pixel) : SV_Target {
    uint2 texel = pixel.position.xy;
    float4 unprojected = mul(clip_to_world, float4(pixel.clip, depths[texel], 1));
    float3 position = unprojected.xyz / unprojected.w;
    float3 ray = normalize(position - eye.xyz);
    if (depths[texel] == 1) return float4(sky(ray, 0), 1);

    float4 color = colors[texel];
    float3 normal = normals[texel].xyz;
    float sun = saturate(dot(normal, to_sun.xyz)) * sun_visibility(position + normal * 0.02);
    float3 diffuse = sunlight * sun + sky(normal, 6) * 0.6;
    float3 lit = color.rgb * lerp(diffuse, sky(reflect(ray, normal), 1), color.a);
    float haze = smoothstep(15, 110, distance(position, eye.xyz));
    return float4(lerp(lit, sky(ray, 0), haze), 1);
}

float4 tone_map(Pixel pixel) : SV_Target {
    float3 color = radiance.Sample(linear_clamp, to_uv(pixel.clip)).rgb;
    float vignette = 1 - 0.2 * dot(pixel.clip, pixel.clip);
    return float4(1 - exp(-1.3 * vignette * color), 1);
}
