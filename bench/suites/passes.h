#pragma once

#include <skyblue/device.h>

#include "baselines/jobs.h"

// Skyblue's side of the Baselines of equal name.
namespace bench {

WorkPtr chain_passes(sky::Device& gpu, std::uint32_t count);
WorkPtr dispatch(sky::Device& gpu, const Stirring& job);

}  // namespace bench
