// Shows one level of a texture, at any place and zoom, on a checkerboard. TEXEL is its type.
#include "common.hlsli"

cbuffer Layout {
    float4x4 channels;  // From a texel to what is shown.
    float4 channel_offset;
    float2 origin;  // The texel at the target's top left corner.
    float2 texels_per_pixel;
    float encoded;  // 1 if the values are meant for the screen as they are.
};
Texture2D<TEXEL> image;

float4 vs(uint vertex : SV_VertexID) : SV_Position { return float4(covering_corner(vertex), 0, 1); }

float3 srgb_to_linear(float3 color) {
    return color <= 0.04045 ? color / 12.92 : pow(abs(color + 0.055) / 1.055, 2.4);
}

// Premultiplied, and transparent outside the texture.
float4 shown_texel(float2 place) {
    float2 size;
    image.GetDimensions(size.x, size.y);
    float4 color = saturate(mul(channels, float4(image.Load(int3(place, 0)))) + channel_offset);
    color.rgb = encoded > 0 ? srgb_to_linear(color.rgb) : color.rgb;
    return all(place >= 0 && place < size) ? float4(color.rgb * color.a, color.a) : 0;
}

float4 ps(float4 pixel : SV_Position) : SV_Target {
    // Lower levels may hold other pictures, so a minified level is averaged from its own texels.
    float taps = clamp(ceil(texels_per_pixel.x - 0.001), 1, 4);
    float4 sum = 0;
    [loop] for (float y = 0.5; y < taps; ++y) {
        [loop] for (float x = 0.5; x < taps; ++x) {
            sum += shown_texel(origin + (floor(pixel.xy) + float2(x, y) / taps) * texels_per_pixel);
        }
    }
    sum /= taps * taps;
    uint2 square = uint2(pixel.xy) / 12;
    float checker = (square.x + square.y) % 2 == 0 ? 0.03 : 0.05;
    return float4(sum.rgb + checker * (1 - sum.a), 1);
}
