float4x4 view_projection;

struct Input {
    float3 corner : POSITION;  // From the mesh.
    float3 position : OBJECT_POSITION;  // These come from the last argument of pass.draw.
    float angle : OBJECT_ANGLE;
    float3 color : OBJECT_COLOR;
};

struct Pixel {
    float4 position : SV_Position;
    float3 corner : CORNER;
    nointerpolation float3 sun : SUN;  // In the cube's own space.
    nointerpolation float3 color : COLOR;
};

Pixel vs(Input input) {
    float sine, cosine;
    sincos(input.angle, sine, cosine);
    float3x3 spin = {cosine, 0, sine, 0, 1, 0, -sine, 0, cosine};
    float3 world = mul(spin, input.corner) + input.position;
    Pixel pixel = {mul(view_projection, float4(world, 1)), input.corner,
                   mul(normalize(float3(1, 2, 1)), spin), input.color};
    return pixel;
}

float4 ps(Pixel pixel) : SV_Target {
    // A face lies along the axis on which its points are farthest from the centre.
    float3 reach = abs(pixel.corner);
    float3 normal = sign(pixel.corner) * (reach >= max(reach.yzx, reach.zxy));
    return float4(pixel.color * (0.2 + 0.9 * saturate(dot(normal, pixel.sun))), 1);
}
