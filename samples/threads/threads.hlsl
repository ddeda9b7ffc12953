cbuffer Camera { float4x4 view_projection; };

static const float3 sky_blue = float3(0.242281, 0.617207, 0.830770);

struct Pixel {
    float4 position : SV_Position;
    float3 color : COLOR;
    float distance : DISTANCE;
};

Pixel vs(float3 position : POSITION, float3 normal : NORMAL, float4x4 world : OBJECT_WORLD,
         float4 color : OBJECT_COLOR) {
    float sun = saturate(dot(normalize(mul((float3x3)world, normal)), float3(0.6, 0.78, 0.15)));
    float4 clip = mul(view_projection, mul(world, float4(position, 1)));
    float3 light = float3(0.15, 0.2, 0.3) + float3(1.1, 0.95, 0.75) * sun;
    Pixel pixel = {clip, color.rgb * light, clip.w};
    return pixel;
}

float4 ps(Pixel pixel) : SV_Target {
    return float4(lerp(pixel.color, sky_blue, smoothstep(55, 165, pixel.distance)), 1);
}
