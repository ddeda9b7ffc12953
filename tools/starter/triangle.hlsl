struct Input {
    float2 position : POSITION;  // From the mesh.
    float4 color : COLOR;
    float angle : OBJECT_ANGLE;  // From the last argument of draw.
    float aspect : OBJECT_ASPECT;
};

struct Pixel {
    float4 position : SV_Position;
    float4 color : COLOR;
};

Pixel vs(Input input) {
    float sine, cosine;
    sincos(input.angle, sine, cosine);
    float2 turned = mul(float2x2(cosine, -sine, sine, cosine), input.position);
    Pixel pixel = {float4(turned.x / input.aspect, turned.y, 0, 1), input.color};
    return pixel;
}

float4 ps(Pixel pixel) : SV_Target { return pixel.color; }
