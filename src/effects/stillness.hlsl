// Counts, for each tile of the scene, the frames in a row that were equal to the last one with the
// same jitter. That tells a thin line, which the jitter hits now and then, from a thing that left.

Texture2D color;
RWStructuredBuffer<uint> hashes;  // One for each tile and jitter.
RWTexture2D<float> ages;
cbuffer Tiles {
    uint2 tiles;
    uint first_hash;
    uint seed;
};

static const uint tile_size = 4;

uint mix_in(uint hash, uint word) {
    hash = (hash ^ word) * 0x9e3779b1;
    return hash ^ (hash >> 15);
}

[numthreads(8, 8, 1)]
void cs_main(uint2 tile : SV_DispatchThreadID) {
    if (any(tile >= tiles)) return;
    uint2 size;
    color.GetDimensions(size.x, size.y);
    uint hash = seed;
    [unroll] for (uint i = 0; i < tile_size * tile_size; ++i) {
        uint2 texel = tile * tile_size + uint2(i % tile_size, i / tile_size);
        uint4 halves = f32tof16(color[min(texel, size - 1)]);
        hash = mix_in(mix_in(hash, halves.x | halves.y << 16), halves.z | halves.w << 16);
    }
    hash |= 1;  // Never equal to the zeros of a new buffer.
    uint place = first_hash + tile.y * tiles.x + tile.x;
    ages[tile] = hashes[place] == hash ? min(ages[tile] + 1, 1000) : 0;
    hashes[place] = hash;
}
