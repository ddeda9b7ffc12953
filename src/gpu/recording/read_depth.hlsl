// Copies a region of depth to plain floats. Direct3D copies depth only whole, and each API and
// driver lays it out beside stencil in its own way.
Texture2DArray<float> depth;
RWTexture2D<float> floats;
uint2 origin;

[numthreads(8, 8, 1)]
void cs(uint2 at : SV_DispatchThreadID) {
    floats[at] = depth[uint3(origin + at, 0)];
}
