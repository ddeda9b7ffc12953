#pragma once

#include "baselines/d3d11/gpu.h"

namespace bench::d3d11 {

class HandWritten final : public Baselines {
public:
    explicit HandWritten(const sky::Adapter& adapter) : gpu_(find_adapter(adapter).Get()) {}

    WorkPtr draw(const Scene& scene, Technique technique) override;

private:
    Gpu gpu_;
};

}  // namespace bench::d3d11
