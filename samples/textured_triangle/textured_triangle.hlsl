float4x4 transform;
Texture2D albedo;
SamplerState linear_clamp;  // Its name says what it is, so the C++ need not.

struct Pixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
};

Pixel vs(float3 position : POSITION, float2 uv : TEXCOORD) {
    Pixel pixel = {mul(transform, float4(position, 1)), uv};
    return pixel;
}

float4 ps(Pixel pixel) : SV_Target { return albedo.Sample(linear_clamp, pixel.uv); }
