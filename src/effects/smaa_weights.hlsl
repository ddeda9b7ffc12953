// SMAA, second pass: follows each edge to its ends, and looks up how much of the two pixels beside
// it the true outline covers. Red and green are for a pixel's top side: what this pixel takes from
// the one above, and what that takes from this. Blue and alpha are the same for its left side.
//
// All is written for top sides. A left side is the top side of the transposed picture.

#include "fullscreen.hlsli"

Texture2D<float2> edges;
Texture2D<float2> areas;  // See smaa_areas.h.
SamplerState linear_border;
cbuffer Weights {
    int2 size;
    int straight_reach;
    int diagonal_reach;
};

// A staircase with fewer sides than this is left to the straight patterns.
static const int shortest_diagonal = 4;
// What is left of the blending at a true corner.
static const float corner_rounding = 0.25;

// The left and top sides at a position, filtered.
float2 sides(float2 position, bool transposed) {
    float2 uv = (transposed ? position.yx : position) / size;
    float2 found = edges.SampleLevel(linear_border, uv, 0);
    return transposed ? found.yx : found;
}

// Whether an edge leads from a corner of the pixel grid one step along an axis.
bool leads(int2 corner, int2 step, bool transposed) {
    float2 found = sides(corner + min(step, 0) + 0.5, transposed);
    return (step.x == 0 ? found.x : found.y) > 0.5;
}

// One end of a line: the further sides up to it, and what is there.
struct End {
    int distance;
    int kind;
};

// Climbs a staircase from a corner. Its kind is 1 if it ends in a step of double length.
End diagonal_end(int2 corner, int2 direction, bool transposed) {
    End end = {0, 0};
    int2 step = int2(0, direction.y);
    [loop] while (end.distance < diagonal_reach && leads(corner, step, transposed)) {
        corner += step;
        step = direction - step;
        ++end.distance;
    }
    end.kind = end.distance < diagonal_reach && leads(corner, direction - step, transposed);
    return end;
}

// The areas of a staircase that rises to the right (1) or the left (-1), or zero if there is none.
float2 diagonal_areas(int2 pixel, int rise, bool transposed) {
    End upper = diagonal_end(pixel + int2(rise > 0, 0), int2(rise, -1), transposed);
    End lower = diagonal_end(pixel + int2(rise < 0, 0), int2(-rise, 1), transposed);
    if (upper.distance + lower.distance + 1 < shortest_diagonal) return 0;
    int2 place = int2(lower.kind, upper.kind) * (diagonal_reach + 1);
    return areas[place + int2(4 * (straight_reach + 1) + lower.distance, upper.distance)];
}

// The edges that cross a line at a corner: 1 for above, plus 2 for below.
int crossing(int2 corner, bool transposed) {
    // A quarter of the row above and three quarters of this one give 0, 1, 3 or 4 quarters.
    int quarters = int(sides(corner + float2(0.5, 0.25), transposed).x * 4 + 0.5);
    return quarters - (quarters > 1);
}

// Follows a line from a corner, to the left (-1) or the right (1). Its kind is the crossing.
End straight_end(int2 corner, int direction, bool transposed) {
    End end = {0, crossing(corner, transposed)};
    // One sample between four pixels shows that the next two sides go on and nothing crosses.
    [loop] while (end.kind == 0 && end.distance + 2 <= straight_reach) {
        float2 ahead = sides(corner + float2(direction, 0.25), transposed);
        if (ahead.x > 0.05 || ahead.y < 0.7) break;
        corner.x += 2 * direction;
        end.distance += 2;
    }
    [loop] for (int i = 0; i < 3; ++i) {
        end.kind = crossing(corner, transposed);
        if (end.kind != 0 || end.distance == straight_reach) break;
        if (!leads(corner, int2(direction, 0), transposed)) break;
        corner.x += direction;
        ++end.distance;
    }
    return end;
}

// Whether the outline turns for good at a corner: below the line, and above it.
float2 turns(int2 corner, bool transposed) {
    return float2(leads(corner + int2(0, 1), int2(0, 1), transposed),
                  leads(corner - int2(0, 1), int2(0, -1), transposed));
}

float2 straight_areas(int2 pixel, bool transposed) {
    End left = straight_end(pixel, -1, transposed);
    End right = straight_end(pixel + int2(1, 0), 1, transposed);
    int2 place = int2(left.kind, right.kind) * (straight_reach + 1);
    float2 found = areas[place + int2(left.distance, right.distance)];

    float2 nearer = float2(left.distance <= right.distance, right.distance <= left.distance);
    float2 turned = nearer.x * turns(pixel - int2(left.distance, 0), transposed) +
                    nearer.y * turns(pixel + int2(right.distance + 1, 0), transposed);
    return found * lerp(1, corner_rounding, turned / (nearer.x + nearer.y));
}

float2 side_areas(int2 pixel, bool transposed) {
    float2 found = diagonal_areas(pixel, 1, transposed);
    [branch] if (!any(found)) found = diagonal_areas(pixel, -1, transposed);
    [branch] if (!any(found)) found = straight_areas(pixel, transposed);
    return found;
}

float4 ps_main(float4 position : SV_Position) : SV_Target {
    int2 pixel = int2(position.xy);
    float2 edge = edges[pixel];
    float4 weights = 0;
    [branch] if (edge.y > 0) weights.rg = side_areas(pixel, false);
    [branch] if (edge.x > 0) weights.ba = side_areas(pixel.yx, true);
    return weights;
}
