// A copy to a target of another format.

#include "fullscreen.hlsli"

Texture2D source;

float4 ps_main(float4 position : SV_Position) : SV_Target { return source[uint2(position.xy)]; }
