// Flat cards, plain or patterned, with no filtering of their own.

cbuffer Camera {
    float4x4 view_projection;
    float4x4 steady_view_projection;  // Without jitter.
    float4x4 last_view_projection;
};

struct Card {
    float2 corner : POSITION;
    float4x4 place : OBJECT_PLACE;
    float3 color : OBJECT_COLOR;
    uint pattern : OBJECT_PATTERN;
    float2 cells : OBJECT_CELLS;
    float2 velocity : OBJECT_VELOCITY;
};

struct Pixel {
    float4 position : SV_Position;
    float2 cell : CELL;
    nointerpolation float3 color : COLOR;
    nointerpolation uint pattern : PATTERN;
    float4 now : NOW;
    float4 before : BEFORE;
};

Pixel vs_main(Card card) {
    float4 world = mul(card.place, float4(card.corner, 0, 1));
    Pixel pixel;
    pixel.position = mul(view_projection, world);
    pixel.cell = card.corner * card.cells;
    pixel.color = card.color;
    pixel.pattern = card.pattern;
    pixel.now = mul(steady_view_projection, world);
    pixel.before = mul(last_view_projection, world - float4(card.velocity, 0, 0));
    return pixel;
}

float4 ps_main(Pixel pixel) : SV_Target {
    float wave = pixel.pattern == 1 ? dot(floor(pixel.cell), 0.5) : length(pixel.cell);
    bool dark = pixel.pattern != 0 && frac(wave) < 0.25 * pixel.pattern;
    return float4(pixel.color * (dark ? 0.12 : 1), 1);
}

float2 motion(Pixel pixel) : SV_Target {
    return (pixel.before.xy / pixel.before.w - pixel.now.xy / pixel.now.w) * float2(0.5, -0.5);
}
