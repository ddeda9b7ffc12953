float4x4 view_projection;

struct Pixel {
    float4 position : SV_Position;
    float2 cell : CELL;
    float3 color : COLOR;
};

Pixel vs(float2 corner : POSITION, float4x4 world : OBJECT_WORLD, float3 color : OBJECT_COLOR,
         float checks : OBJECT_CHECKS) {
    Pixel pixel = {mul(view_projection, mul(world, float4(corner, 0, 1))), corner * checks, color};
    return pixel;
}

// The checks are not filtered, so MSAA cannot smooth them.
float4 ps(Pixel pixel) : SV_Target {
    float odd = frac(dot(floor(pixel.cell), 0.5)) * 2;
    return float4(pixel.color * (1 - 0.8 * odd), 1);
}
