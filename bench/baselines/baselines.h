#pragma once

#include <skyblue/adapter.h>

#include <cstdint>
#include <memory>

#include "harness/work.h"

namespace bench {

struct Scene;

/// How hand-written code draws a scene.
enum class Technique : std::uint8_t {
    per_draw,   ///< One draw for each object, with redundant state filtered out.
    instanced,  ///< Grouped anew each frame, into as few draws as the API allows.
};

/// The jobs of the benchmarks in hand-written Direct3D, on a device of their own. It and the
/// arguments must outlive the works.
class Baselines {
public:
    Baselines() = default;
    Baselines(const Baselines&) = delete;
    Baselines& operator=(const Baselines&) = delete;
    virtual ~Baselines() = default;

    [[nodiscard]] virtual WorkPtr draw(const Scene& scene, Technique technique) = 0;
};

std::unique_ptr<Baselines> make_d3d12_baselines(const sky::Adapter& adapter);
std::unique_ptr<Baselines> make_d3d11_baselines(const sky::Adapter& adapter);

}  // namespace bench
