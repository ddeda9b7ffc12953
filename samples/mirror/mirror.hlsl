cbuffer Camera { float4x4 view_projection; };

struct Pixel {
    float4 position : SV_Position;
    float4 color : COLOR;
    float3 normal : NORMAL;
#ifdef REFLECTED
    float before_glass : SV_ClipDistance;  // What lies behind a mirror has no reflection.
#endif
};

Pixel vs(float3 position : POSITION, float3 normal : NORMAL, float4x4 world : OBJECT_WORLD,
         float4 color : OBJECT_COLOR) {
    Pixel pixel;
    float4 placed = mul(world, float4(position, 1));
#ifdef REFLECTED
    pixel.before_glass = placed.z;
    placed.z = -placed.z;
#endif
    pixel.position = mul(view_projection, placed);
    pixel.color = color;
    pixel.normal = mul((float3x3)world, normal);
    return pixel;
}

float4 ps(Pixel pixel) : SV_Target {
    float lit = dot(normalize(pixel.normal), normalize(float3(0.4, 0.8, 0.45))) * 0.5 + 0.5;
    return float4(pixel.color.rgb * (0.12 + lit * lit), pixel.color.a);
}
