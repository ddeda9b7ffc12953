#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace bench {

/// One way to do the job of a benchmark, over and over.
class Work {
public:
    Work() = default;
    Work(const Work&) = delete;
    Work& operator=(const Work&) = delete;
    virtual ~Work() = default;

    /// Makes ready for a run. It is not timed.
    virtual void prepare() {}
    /// Takes back the memory of the last run, if `submit` does not.
    virtual void recycle() {}
    /// Does the CPU's part of a run.
    virtual void submit() = 0;
    /// Waits for the GPU's part.
    virtual void finish() {}
    /// A hash of what the last run made. Ways to do the same job must agree on it.
    [[nodiscard]] virtual std::uint64_t result() { return 0; }
};

using WorkPtr = std::unique_ptr<Work>;

/// FNV-1a, for Work::result.
inline std::uint64_t hash_of(std::span<const std::byte> bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::byte byte : bytes)
        hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
    return hash;
}

}  // namespace bench
