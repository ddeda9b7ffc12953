#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace bench {

using Bytes = std::span<const std::byte>;

/// A hash, or none where there is nothing to compare.
using Digest = std::optional<std::uint64_t>;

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
    [[nodiscard]] virtual Digest result() { return {}; }
};

using WorkPtr = std::unique_ptr<Work>;

/// A run that is one call, and perhaps another that gives its result.
class CallWork final : public Work {
public:
    explicit CallWork(std::function<void()> call, std::function<Digest()> digest = {})
        : call_(std::move(call)), digest_(std::move(digest)) {}

    void submit() override { call_(); }
    Digest result() override { return digest_ ? digest_() : Digest{}; }

private:
    std::function<void()> call_;
    std::function<Digest()> digest_;
};

/// FNV-1a, for Work::result.
inline std::uint64_t hash_of(Bytes bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::byte byte : bytes)
        hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
    return hash;
}

}  // namespace bench
