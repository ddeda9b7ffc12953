// Copies one level of a texture to a target of its size and another format.
#include "common.hlsli"

Texture2D image;

float4 vs(uint vertex : SV_VertexID) : SV_Position { return float4(covering_corner(vertex), 0, 1); }

float4 ps(float4 pixel : SV_Position) : SV_Target { return image.Load(int3(pixel.xy, 0)); }
