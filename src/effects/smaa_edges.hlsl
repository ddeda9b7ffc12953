// SMAA, first pass: marks the left (red) and top (green) sides of pixels where the colour steps.

#include "fullscreen.hlsli"

Texture2D source;
cbuffer Edges {
    int2 size;
    uint is_linear;
};

static const float threshold = 0.07;
// A step next to one this many times as high is not seen as an edge.
static const float masking = 2;

float3 perceived(int2 pixel) {
    float3 color = load_clamped(source, pixel, size).rgb;
    return is_linear ? sqrt(max(0, color)) : color;
}

float step_between(float3 first, float3 second) { return largest(abs(first - second)); }

float2 ps_main(float4 position : SV_Position) : SV_Target {
    int2 pixel = int2(position.xy);
    float3 centre = perceived(pixel);
    float3 left = perceived(pixel - int2(1, 0));
    float3 above = perceived(pixel - int2(0, 1));
    float2 steps = float2(step_between(centre, left), step_between(centre, above));
    [branch] if (all(steps < threshold)) return 0;

    float4 nearby = float4(step_between(centre, perceived(pixel + int2(1, 0))),
                           step_between(centre, perceived(pixel + int2(0, 1))),
                           step_between(left, perceived(pixel - int2(2, 0))),
                           step_between(above, perceived(pixel - int2(0, 2))));
    float highest = max(largest(nearby), max(steps.x, steps.y));
    return steps >= max(threshold, highest / masking);
}
