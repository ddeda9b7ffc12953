#include "gpu/resources/samplers.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "gpu/device_state.h"

namespace sky::detail {

bool operator<(const SamplerList& first, const SamplerList& second) {
    const auto key = [](const Sampler& sampler) {
        return std::tie(sampler.minify, sampler.magnify, sampler.mip, sampler.address_u,
                        sampler.address_v, sampler.address_w, sampler.anisotropy, sampler.compare,
                        sampler.border.r, sampler.border.g, sampler.border.b, sampler.border.a,
                        sampler.lod_bias, sampler.min_lod, sampler.max_lod);
    };
    return std::ranges::lexicographical_compare(std::span(first.samplers).first(first.count),
                                                std::span(second.samplers).first(second.count), {},
                                                key, key);
}

SamplerSet::SamplerSet(DeviceState& owner, const SamplerList& list) : Object(owner), list_(list) {
    SamplerSet::recreate();
}

void SamplerSet::recreate() {
    native_ = device().backend().create_samplers(std::span(list_.samplers).first(list_.count));
}

std::optional<Sampler> sampler_from_name(std::string_view name, bool comparison) {
    const std::string words = to_lower(name);
    const auto has = [&](std::string_view word) { return words.find(word) != std::string::npos; };

    std::optional<Address> address;
    if (comparison) address = Address::clamp;
    if (has("wrap")) address = Address::wrap;
    if (has("clamp")) address = Address::clamp;
    if (has("mirror")) address = Address::mirror;
    if (has("border")) address = Address::border;
    if (!address || !(comparison || has("point") || has("linear") || has("aniso")))
        return std::nullopt;

    const Filter filter = has("point") ? Filter::point : Filter::linear;
    Sampler sampler{filter, filter, filter, *address};
    if (has("aniso")) sampler.anisotropy = 16;
    if (comparison) {
        // What lies outside a shadow map is lit.
        sampler.compare = has("greater") ? Compare::greater_equal : Compare::less_equal;
        if (!has("greater")) sampler.border = colors::white;
    }
    return sampler;
}

}  // namespace sky::detail
