// History holds the square roots of its colours. Filters on linear light would spread bright into
// dark, and ring there, where the eye sees it most.
float4 pack_history(float4 color) {
    float4 roots = float4(sign(color.rgb) * sqrt(abs(color.rgb)), color.a);
    // Rounds to 16 bits here: hardware may truncate, which would darken it frame by frame.
    return asfloat((asuint(roots) + 0x1000) & ~0x1fff);
}

float4 unpack_history(float4 stored) { return float4(stored.rgb * abs(stored.rgb), stored.a); }
