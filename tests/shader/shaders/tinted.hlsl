#include "tint.hlsli"

#ifndef GROUP
#define GROUP 1
#endif

RWStructuredBuffer<float4> colors;

float4 vs(float3 position : POSITION) : SV_Position { return float4(position, 1); }
float4 ps() : SV_Target { return tint; }

[numthreads(GROUP, 1, 1)]
void fill(uint index : SV_DispatchThreadID) { colors[index] = tint; }
