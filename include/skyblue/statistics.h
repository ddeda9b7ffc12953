#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sky {

/// Counts of submitted work.
struct Counters {
    std::uint64_t objects = 0;       ///< As the program drew them.
    std::uint64_t native_draws = 0;  ///< Direct3D calls that drew them.
    std::uint64_t dispatches = 0;
    std::uint64_t barriers = 0;
    std::uint64_t uploaded_bytes = 0;
    std::uint64_t pipeline_compiles = 0;  ///< Variants made while recording. See Device::prepare.
};

/// The time of one pass or named scope.
struct ScopeTime {
    std::string name;
    std::uint32_t depth = 0;  ///< Of nesting.
    double cpu_seconds = 0;   ///< Spent recording it.
    double gpu_seconds = 0;
};

/// What a device has done, and what it holds.
struct Statistics {
    Counters total{};  ///< Since the device was made.
    Counters frame{};  ///< Of the last ended frame.
    std::uint64_t live_objects = 0;
    std::uint64_t descriptors = 0;
    std::uint64_t resource_bytes = 0;  ///< Of buffers and textures.
    std::uint64_t upload_bytes = 0;    ///< Of upload memory, in use or pooled.
    std::uint64_t recovery_bytes = 0;  ///< Of main memory, kept to survive a lost device.
    std::uint64_t evicted_bytes = 0;
    std::uint64_t stalls = 0;  ///< Times that the CPU waited for the GPU to be wholly idle.
};

}  // namespace sky
