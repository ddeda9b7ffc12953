#pragma once

#include <compare>
#include <cstdint>

namespace sky {

/// A feature level or a shader model, such as 12.1.
struct Version {
    std::uint32_t major = 0;
    std::uint32_t minor = 0;

    friend auto operator<=>(const Version&, const Version&) = default;
};

/// What a device can do.
struct Capabilities {
    Version feature_level{};
    Version shader_model{};
    std::uint32_t binding_tier = 0;  ///< 0 on Direct3D 11.
    std::uint32_t heap_tier = 0;     ///< 0 on Direct3D 11.
    std::uint32_t node_count = 1;
    std::uint32_t writable_slots = 8;  ///< The `u` registers of a pipeline.
    bool unified_memory = false;
    bool tearing = false;
    bool bindless = false;      ///< Unbounded texture arrays.
    bool async_queues = false;  ///< Compute and copy lists run beside direct ones.
    bool residency = false;     ///< Device::evict frees video memory.
};

/// What a device can do with one format.
struct FormatSupport {
    bool texture = false;
    bool filter = false;  ///< Sampled with a linear filter.
    bool target = false;  ///< As a colour target, or a depth target for a depth format.
    bool blend = false;
    bool resolve = false;
    bool write = false;       ///< Stored to by a shader.
    bool read_write = false;  ///< Also loaded through the same RW binding.
    bool vertex = false;
};

/// Video memory, in bytes.
struct MemoryBudget {
    std::uint64_t budget = 0;  ///< What the system lets this process use.
    std::uint64_t usage = 0;
};

}  // namespace sky
