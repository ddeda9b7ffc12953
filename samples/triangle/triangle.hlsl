struct Pixel {
    float4 position : SV_Position;
    float4 color : COLOR;
};

Pixel vs(float2 position : POSITION, float4 color : COLOR) {
    Pixel pixel = {float4(position, 0, 1), color};
    return pixel;
}

float4 ps(Pixel pixel) : SV_Target { return pixel.color; }
