// What the viewer's shaders share. view/constants.h has the same buffers in C++.

static const float pi = 3.14159265;

cbuffer View {
    float4x4 view_projection;
    float4 eye;  // A point, or with w = 0 the direction towards an orthographic camera.
    float3 ray_center;
    float exposure;
    float3 ray_right;  // From the middle of the picture to its edges.
    float mip_bias;
    float3 ray_up;
    float backdrop_level;
};

// The place in an equirectangular panorama that lies in a direction.
float2 panorama_uv(float3 direction) {
    return float2(0.5 + atan2(direction.x, -direction.z) / (2 * pi),
                  atan2(length(direction.xz), direction.y) / pi);
}

// A corner of the triangle that covers a target, in clip space.
float2 covering_corner(uint vertex) { return float2(vertex == 1 ? 3 : -1, vertex == 2 ? 3 : -1); }

struct Ray {
    float4 position : SV_Position;
    float3 direction : DIRECTION;
};

// That corner at depth 0, with the direction that it is seen in.
Ray covering_ray(uint vertex, float3 center, float3 right, float3 up) {
    float2 corner = covering_corner(vertex);
    Ray ray = {float4(corner, 0, 1), center + corner.x * right + corner.y * up};
    return ray;
}

// The Khronos PBR Neutral curve: base colours stay as they are, and highlights roll off to white.
float3 tone_map(float3 light) {
    const float f90 = 0.04;
    const float knee = 0.8 - f90;
    const float desaturation = 0.15;

    float3 color = light * exposure;
    float darkest = min(2 * f90, min(color.r, min(color.g, color.b)));
    color -= darkest - darkest * darkest / (4 * f90);
    float peak = max(knee, max(color.r, max(color.g, color.b)));
    float new_peak = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    return lerp(new_peak, color * (new_peak / peak), 1 / (desaturation * (peak - new_peak) + 1));
}
