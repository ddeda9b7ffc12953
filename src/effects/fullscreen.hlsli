// The vertex shader of every effect: one triangle that covers the target.
float4 vs_main(uint id : SV_VertexID) : SV_Position {
    return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
}

float largest(float3 v) { return max(v.x, max(v.y, v.z)); }
float largest(float4 v) { return max(largest(v.xyz), v.w); }
float smallest(float4 v) { return min(min(v.x, v.y), min(v.z, v.w)); }

// A texel, or the nearest one if it lies outside.
float4 load_clamped(Texture2D picture, int2 texel, int2 size) {
    return picture[clamp(texel, 0, size - 1)];
}
