#include "fullscreen.hlsli"

Texture2D<float> depth;
Texture2D<float2> object_motion;
cbuffer Camera {
    float4x4 reprojection;  // From this frame's clip space to that of the one before.
    uint2 size;
    float2 jitter;
    uint has_depth;
    uint has_object_motion;
};

static const float no_motion = 1024;
static const float2 off_screen = 2;

float2 ps_main(float4 position : SV_Position) : SV_Target {
    uint2 pixel = uint2(position.xy);
    float2 own = has_object_motion ? object_motion[pixel] : no_motion;
    float2 now = (position.xy - jitter) / size * float2(2, -2) + float2(-1, 1);
    float4 before = mul(reprojection, float4(now, has_depth ? depth[pixel] : 1, 1));
    float2 camera = before.w > 0 ? (before.xy / before.w - now) * float2(0.5, -0.5) : off_screen;
    return own.x < no_motion ? own : clamp(camera, -off_screen, off_screen);
}
