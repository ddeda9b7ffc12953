cbuffer Galaxy {
    float4x4 view_projection;
    float2 spark_size;
    float time;
    float delta;
    uint count;
};

struct Star {
    float2 position;
    float2 velocity;
    float age;  // From 0 to 1.
};

struct Spark {
    float2 clip;
    float3 color;
};

RWStructuredBuffer<Star> stars;
AppendStructuredBuffer<Spark> new_sparks;
StructuredBuffer<Spark> sparks;
Texture2D glow;
SamplerState linear_clamp;

static const float turn = 6.2831853;
static const float orbit_speed = 0.09;
static const float lifetime = 4;

// The next of a sequence of numbers from 0 to 1, by O'Neill's PCG.
float random(inout uint state) {
    state = state * 747796405 + 2891336453;
    uint word = (state >> ((state >> 28) + 4) ^ state) * 277803737;
    return ((word >> 22 ^ word) >> 8) / 16777216.0;
}

float bell(inout uint state) { return random(state) + random(state) + random(state) - 1.5; }

// A star starts on one of three arms, in a circular orbit.
Star be_born(uint id, float radius, float2 scatter, float age) {
    float angle = id % 3 * turn / 3 - 2.6 * log(radius + 0.08) + time * 0.15;
    Star star;
    star.position = radius * float2(cos(angle), sin(angle)) + scatter;
    star.velocity = normalize(float2(-star.position.y, star.position.x)) * orbit_speed;
    star.age = age;
    return star;
}

[numthreads(256, 1, 1)]
void simulate(uint id : SV_DispatchThreadID) {
    if (id >= count) return;
    uint seed = id;
    float radius = pow(random(seed), 1.3) * 1.15;
    float2 scatter = float2(bell(seed), bell(seed)) * (0.05 + 0.3 * pow(random(seed), 2));
    float height = bell(seed) * (0.015 + 0.07 * exp(-6 * radius));
    float first_age = 0.001 + random(seed);
    float heat = random(seed);

    Star star = stars[id];
    if (star.age == 0) star = be_born(id, radius, scatter, first_age);
    if (star.age > 1) star = be_born(id, radius, scatter, star.age - 1);
    float2 pull = -star.position / (dot(star.position, star.position) + 1e-4);
    star.velocity += pull * orbit_speed * orbit_speed * delta;
    star.position += star.velocity * delta;
    star.age += delta / lifetime;
    stars[id] = star;

    float4 clip = mul(view_projection, float4(star.position.x, height, star.position.y, 1));
    if (any(abs(clip.xy) > clip.w * (1 + spark_size))) return;
    float3 arm = heat > 0.9 ? float3(1.6, 0.25, 0.7) : float3(0.16, 0.42, 1.2);
    float3 color = lerp(float3(1, 0.55, 0.22), arm, smoothstep(0, 0.45, radius));
    // The galaxy is as bright with few stars as with many.
    float share = 0.9 / (count * spark_size.y * spark_size.y);
    Spark spark = {clip.xy / clip.w, color * share * 4 * saturate(star.age * (1 - star.age))};
    new_sparks.Append(spark);
}

struct Pixel {
    float4 position : SV_Position;
    float2 offset : OFFSET;
    float3 color : COLOR;
};

Pixel spread(uint corner : SV_VertexID, uint instance : SV_InstanceID) {
    Spark spark = sparks[instance];
    float2 offset = float2(corner & 1, corner >> 1) * 2 - 1;
    Pixel pixel = {float4(spark.clip + offset * spark_size, 0, 1), offset, spark.color};
    return pixel;
}

float4 shine(Pixel pixel) : SV_Target {
    float falloff = saturate(1 - dot(pixel.offset, pixel.offset));
    return float4(pixel.color * falloff * falloff, 0);
}

float4 cover_screen(uint id : SV_VertexID, out float2 uv : TEXCOORD) : SV_Position {
    uv = float2(id == 1 ? 2 : 0, id == 2 ? 2 : 0);
    return float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);
}

float4 expose(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target {
    float3 light = glow.Sample(linear_clamp, uv).rgb + float3(0.002, 0.003, 0.008);
    return float4(1 - exp(-light), 1);
}
