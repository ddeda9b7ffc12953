#include "fullscreen.hlsli"

Texture2D source;

// Four loads and no bilinear sample, which some hardware filters before it decodes sRGB.
float4 ps_main(float4 position : SV_Position) : SV_Target {
    uint2 corner = uint2(position.xy) * 2;
    return 0.25 * (source[corner] + source[corner + uint2(1, 0)] + source[corner + uint2(0, 1)] +
                   source[corner + uint2(1, 1)]);
}
