#pragma once

#include <array>
#include <optional>

#include "backend/objects.h"
#include "base/weak_cache.h"
#include "gpu/object.h"

namespace sky::detail {

inline constexpr std::uint32_t max_samplers = 16;

/// The samplers of a draw, in the order of its program's slots.
struct SamplerList {
    std::array<Sampler, max_samplers> samplers{};
    std::uint32_t count = 0;

    friend bool operator<(const SamplerList& first, const SamplerList& second);
};

class SamplerSet final : public Object {
public:
    SamplerSet(DeviceState& owner, const SamplerList& list);

    void lose() noexcept override { native_.reset(); }
    void recreate() override;
    [[nodiscard]] backend::SamplerSet* native() const { return native_.get(); }

private:
    SamplerList list_;
    std::unique_ptr<backend::SamplerSet> native_;
};

/// Shares sampler sets by value: Direct3D 12 has room for 2,048 samplers in all.
class SamplerCache {
public:
    explicit SamplerCache(DeviceState& device) : device_(device) {}

    std::shared_ptr<SamplerSet> find(const SamplerList& list) {
        return sets_.find_or_make(list,
                                  [&] { return std::make_shared<SamplerSet>(device_, list); });
    }

private:
    DeviceState& device_;
    WeakCache<SamplerList, SamplerSet> sets_;
};

/// The sampler that an HLSL name stands for, if its words say.
std::optional<Sampler> sampler_from_name(std::string_view name, bool comparison);

}  // namespace sky::detail
