// Adds one jittered frame to the history: TAA, and at a larger output size, upscaling.
//
// A pixel is in one of three states. While the scene changes near it, it keeps a short history
// that is clamped to the colours around it (Karis, "High-quality temporal supersampling", 2014).
// Once the scene is known to be still, it takes one whole cycle of the jitter as it comes. After
// that there is nothing more to learn, and it stays as it is.

#include "fullscreen.hlsli"
#include "history.hlsli"

Texture2D color;
Texture2D<float> depth;
Texture2D<float2> motion;
Texture2D<float> reactive;
Texture2D<float> ages;  // From stillness.hlsl.
Texture2D history;
Texture2D notes;  // Of the history: its weight, the contrast around it, speed and closeness.
SamplerState linear_clamp;

cbuffer Frame {
    float2 output_size;
    float2 ratio;  // Output pixels to a scene pixel.
    float2 jitter;
    int2 first_drawn;
    int2 scene_size;
    float2 tile_scale;  // From scene pixels to coordinates of `ages`.
    float cycle;        // The frames until the jitter repeats.
    float exposure;
    uint has_history;
    uint has_depth;
    uint has_motion;
    uint has_reactive;
    uint reversed_depth;
};

struct Result {
    float4 color : SV_Target0;
    float4 notes : SV_Target1;
};

// How far history is believed. Without motion vectors it may lie in the wrong place.
struct Trust {
    float deviations;   // That it may be from the mean around it.
    float forgiveness;  // The share of a contrast that has just vanished that it may keep.
    float penalty;      // How fast its weight falls beyond that.
    float max_weight;   // In frames.
};
static const Trust tracked = {1.75, 0.5, 2, 5};
static const Trust untracked = {0.5, 0, 16, 4};

static const float max_half = 65504;
static const float pi = 3.14159265;
// A surface this much closer than all that is here now has moved away. It applies to square roots.
static const float disocclusion_ratio = 1.02;

float4 to_ycocg(float4 c) {
    return float4(dot(c.rgb, float3(0.25, 0.5, 0.25)), 0.5 * (c.r - c.b),
                  dot(c.rgb, float3(-0.25, 0.5, -0.25)), c.a);
}

float4 to_rgb(float4 c) { return float4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.w); }

// Makes all that is brighter than white count as white does, so that no glint outshines a pixel.
float glare_weight(float4 ycocg) { return 1 / max(1, ycocg.x * exposure); }

int2 nearest_drawn(int2 texel) { return min(max(texel, first_drawn), scene_size - 1); }

// Grows as a surface comes closer. The root keeps distant ones apart in a 16-bit float.
float closeness(int2 texel) {
    return sqrt(saturate(reversed_depth ? depth[texel] : 1 - depth[texel]));
}

float3 catmull_rom(float3 distance) {
    float3 d = abs(distance);
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
}

// What this frame shows around a pixel. Colours are YCoCg.
struct Surroundings {
    float4 samples;       // The mean of those that fall in the pixel,
    float sample_weight;  // and how many they are.
    float4 interpolated;
    float4 low;
    float4 high;
    float4 mean;
    float4 deviation;
};

// `place` is in scene pixels. A sample counts fully within `reach` output pixels of it, and fades
// over `fade` around that border.
Surroundings look_around(float2 place, float reach, float fade) {
    int2 centre = int2(floor(place));
    float3 dx = centre.x + float3(-0.5, 0.5, 1.5) - place.x;
    float3 dy = centre.y + float3(-0.5, 0.5, 1.5) - place.y;
    float3 inside_x = saturate(0.5 + (reach - abs(dx) * ratio.x) / fade);
    float3 inside_y = saturate(0.5 + (reach - abs(dy) * ratio.y) / fade);
    float3 cubic_x = catmull_rom(dx);
    float3 cubic_y = catmull_rom(dy);
    float3 bell_x = exp(-dx * dx);
    float3 bell_y = exp(-dy * dy);

    Surroundings s = (Surroundings)0;
    s.low = max_half;
    s.high = -max_half;
    float4 squares = 0;
    float glare = 1e-9;
    [unroll] for (int y = 0; y < 3; ++y) {
        [unroll] for (int x = 0; x < 3; ++x) {
            float4 texel = color[nearest_drawn(centre + int2(x - 1, y - 1))];
            // One NaN or infinity would spread through the history for good.
            texel = (asuint(texel) & 0x7fffffff) > 0x7f800000 ? 0 : texel;
            float4 c = to_ycocg(clamp(texel, -max_half, max_half));
            float weight = inside_x[x] * inside_y[y] * glare_weight(c);
            s.samples += weight * c;
            glare += weight;
            s.interpolated += cubic_x[x] * cubic_y[y] * c;
            s.low = min(s.low, c);
            s.high = max(s.high, c);
            s.mean += bell_x[x] * bell_y[y] * c;
            squares += bell_x[x] * bell_y[y] * c * c;
        }
    }
    float bell = dot(bell_x, 1) * dot(bell_y, 1);
    s.samples /= glare;
    s.sample_weight = dot(inside_x, 1) * dot(inside_y, 1);
    s.interpolated = clamp(s.interpolated / (dot(cubic_x, 1) * dot(cubic_y, 1)), s.low, s.high);
    s.mean /= bell;
    s.deviation = sqrt(max(0, squares / bell - s.mean * s.mean));
    return s;
}

// The closest of the 3x3 texels around one. Its motion is what carries a smoothed edge along.
int2 closest_texel(int2 centre, out float closest) {
    int2 best = centre;
    closest = 0;
    [branch] if (has_depth) {
        closest = closeness(centre);
        [unroll] for (int y = -1; y <= 1; ++y) {
            [unroll] for (int x = -1; x <= 1; ++x) {
                int2 texel = nearest_drawn(centre + int2(x, y));
                float here = closeness(texel);
                best = here > closest ? texel : best;
                closest = max(here, closest);
            }
        }
    }
    return best;
}

// Up to a factor, which is the same for all six taps of one position.
float2 lanczos3(float2 distance, float sign) {
    return sign * sin(distance * (pi / 3)) / (distance * distance);
}

float4 history_at(float x, float y) {
    return history.SampleLevel(linear_clamp, float2(x, y) / output_size, 0);
}

// History is resampled every frame, so a cubic filter soon blurs it. This is Lanczos 3 in 21
// samples: the middle pair of each axis is one bilinear sample, and the faint corners are left out.
float4 sample_history(float2 place) {
    float2 base = floor(place - 0.5) + 0.5;
    float2 f = clamp(place - base, 1e-3, 1 - 1e-3);
    float2 first = lanczos3(f, 1);
    float2 second = lanczos3(1 - f, 1);
    float2 weights[5] = {lanczos3(2 + f, 1), lanczos3(1 + f, -1), first + second,
                         lanczos3(2 - f, -1), lanczos3(3 - f, 1)};
    float2 places[5] = {base - 2, base - 1, base + second / weights[2], base + 2, base + 3};
    float4 sum = 0;
    float total = 0;
    [unroll] for (int y = 0; y < 5; ++y) {
        [unroll] for (int x = 0; x < 5; ++x) {
            if (x % 4 == 0 && y % 4 == 0) continue;
            sum += weights[x].x * weights[y].y * history_at(places[x].x, places[y].y);
            total += weights[x].x * weights[y].y;
        }
    }
    return sum / total;
}

// Pulls history into the range of what is there now, and lowers its weight the further it was out.
void rectify(inout float4 past, inout float weight, Surroundings now, float lost_contrast) {
    Trust trust = untracked;
    if (has_motion) trust = tracked;
    float slack = trust.forgiveness * lost_contrast;
    float4 low = max(now.low, now.mean - trust.deviations * now.deviation) - slack;
    float4 high = min(now.high, now.mean + trust.deviations * now.deviation) + slack;
    float4 kept = clamp(past, low, high);
    float miss = largest(abs(kept - past)) / (largest(now.high - now.low) + 0.05 / exposure);
    weight = min(weight, trust.max_weight / ratio.x) / (1 + trust.penalty * miss);
    past = kept;
}

float4 accumulate(float4 past, inout float weight, Surroundings now) {
    // Where there is little history, interpolation fills the gaps between the samples.
    float fill = 0.3 * saturate(1 - weight) + 1e-3;
    float3 shares = float3(weight, now.sample_weight, fill);
    weight = dot(shares, 1);
    shares *= float3(glare_weight(past), glare_weight(now.samples), glare_weight(now.interpolated));
    return (shares.x * past + shares.y * now.samples + shares.z * now.interpolated) /
           dot(shares, 1);
}

Result ps_main(float4 position : SV_Position) {
    int2 pixel = int2(position.xy);
    float2 place = position.xy / ratio + jitter;
    int2 texel = nearest_drawn(int2(floor(place)));
    float closest;
    int2 leader = closest_texel(texel, closest);
    float2 shift = has_motion ? motion[leader] * output_size : 0;
    bool moved = any(abs(shift) > 2e-3);
    float age = moved ? 0 : smallest(ages.Gather(linear_clamp, position.xy / ratio * tile_scale));

    Result result;
    result.color = history[pixel];
    result.notes = notes[pixel];
    [branch] if (age > cycle) return result;

    float2 before = position.xy + shift;
    [branch] if (moved) {
        result.color = sample_history(before);
        result.notes = notes.SampleLevel(linear_clamp, before / output_size, 0);
    }
    bool usable = has_history && all(before > 0) && all(before < output_size);
    float4 past = usable ? to_ycocg(unpack_history(result.color)) : 0;
    float4 noted = usable ? result.notes : 0;
    float weight = noted.x;

    Surroundings now = look_around(place, age > 0 ? 0.5 : 0.55, age > 0 ? 0.3 : 0.9);
    float contrast = largest(now.high - now.low);
    // The first still frame is rectified too, and strictly: something may have just left.
    [branch] if (age <= 1) {
        // Contrast that went with no change of motion may be a thin line that this jitter missed.
        float same_motion = saturate(1 - 4 * abs(noted.z - length(shift)));
        rectify(past, weight, now, age > 0 ? 0 : max(0, noted.y - contrast) * same_motion);
        float was = smallest(notes.GatherAlpha(linear_clamp, before / output_size));
        if (was > closest * disocclusion_ratio + 1e-3) weight = 0;
        if (has_reactive) {
            float keep = 1 - saturate(reactive[texel]);
            weight *= keep / (1 + weight * (1 - keep));
        }
    }

    result.color = pack_history(to_rgb(accumulate(past, weight, now)));
    result.notes = float4(weight, min(float2(contrast, length(shift)), max_half),
                          has_depth ? closeness(texel) : 0);
    return result;
}
