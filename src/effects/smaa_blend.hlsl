// SMAA, third pass: mixes each pixel with its neighbours along the axis that has more to give.

#include "fullscreen.hlsli"

Texture2D source;
Texture2D weights;
cbuffer Blend { int2 size; };

float4 ps_main(float4 position : SV_Position) : SV_Target {
    int2 pixel = int2(position.xy);
    float4 own = weights[pixel];
    float2 next = pixel + 1 < size ? float2(weights[pixel + int2(1, 0)].a,
                                            weights[pixel + int2(0, 1)].g)
                                   : 0;
    float2 across = float2(own.b, next.x);
    float2 down = float2(own.r, next.y);
    bool horizontal = max(across.x, across.y) > max(down.x, down.y);
    float2 shares = horizontal ? across : down;
    int2 step = horizontal ? int2(1, 0) : int2(0, 1);

    float4 color = source[pixel];
    [branch] if (any(shares)) {
        color += shares.x * (load_clamped(source, pixel - step, size) - color) +
                 shares.y * (load_clamped(source, pixel + step, size) - color);
    }
    return color;
}
