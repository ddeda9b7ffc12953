float4x4 view_projection;
uint picked;

struct Pixel {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float3 color : COLOR;
    nointerpolation uint id : ID;
};

Pixel vs(float3 position : POSITION, float3 normal : NORMAL, float4x4 world : OBJECT_WORLD,
         float4 color : OBJECT_COLOR, uint id : OBJECT_ID) {
    Pixel pixel = {mul(view_projection, mul(world, float4(position, 1))),
                   mul((float3x3)world, normal), color.rgb, id};
    return pixel;
}

float4 shade(Pixel pixel) : SV_Target {
    float lit = dot(normalize(pixel.normal), normalize(float3(-0.4, 0.8, 0.45))) * 0.5 + 0.5;
    if (pixel.id == picked) return float4(lerp(float3(1, 0.3, 0), float3(1, 1, 0.8), pow(lit, 6)), 1);
    return float4(pixel.color * (0.05 + 0.55 * lit * lit), 1);
}

uint number(Pixel pixel) : SV_Target { return pixel.id; }
