// Turns the history of temporal.hlsl into the output.

#include "fullscreen.hlsli"
#include "history.hlsli"

Texture2D source;
cbuffer Sharpen {
    int2 size;
    float sharpness;
};

// An unsharp mask that stays within the range of the neighbours, so edges get no halo.
float4 ps_main(float4 position : SV_Position) : SV_Target {
    int2 pixel = int2(position.xy);
    float4 centre = source[pixel];
    [branch] if (sharpness > 0) {
        float4 left = load_clamped(source, pixel - int2(1, 0), size);
        float4 right = load_clamped(source, pixel + int2(1, 0), size);
        float4 above = load_clamped(source, pixel - int2(0, 1), size);
        float4 below = load_clamped(source, pixel + int2(0, 1), size);
        float4 low = min(centre, min(min(left, right), min(above, below)));
        float4 high = max(centre, max(max(left, right), max(above, below)));
        float4 detail = centre - 0.25 * (left + right + above + below);
        centre = clamp(centre + sharpness * detail, low, high);
    }
    return unpack_history(centre);
}
