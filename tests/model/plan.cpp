#include "model/plan.h"

#include <algorithm>

namespace model {

Words Plan::words(std::size_t count, Word limit) {
    Words made(count);
    for (Word& each : made) each = limit == 0 ? word() : below(limit);
    return made;
}

sky::Region Plan::region(const sky::Region& whole) {
    constexpr Word most_words = 8192;
    if (whole.width * whole.height <= most_words && one_in(3)) return whole;
    sky::Region part = whole;
    part.width = between(1, std::min(whole.width, most_words));
    part.height = between(1, std::min(whole.height, most_words / part.width));
    part.x = between(0, whole.width - part.width);
    part.y = between(0, whole.height - part.height);
    return part;
}

Place Plan::place(const std::function<bool(const Resource&)>& suits) {
    Place chosen{pick(resources, suits)};
    if (!chosen) return {};
    chosen.mip = below(chosen.resource->shape.mips);
    chosen.layer = below(chosen.resource->shape.layers);
    return chosen;
}

std::string describe(const Place& place) {
    if (!place.is_texture()) return place.resource->name;
    return sky::concat(place.resource->name, " mip ", place.mip, " layer ", place.layer);
}

std::string describe(const Place& place, const sky::Region& region) {
    return sky::concat(describe(place), " (", region.width, "x", region.height, " at ", region.x,
                       ",", region.y, ")");
}

void with_indices(const Words& indices, bool short_indices,
                  const std::function<void(const sky::Elements&)>& use) {
    if (indices.empty()) {
        use({});
    } else if (short_indices) {
        std::vector<std::uint16_t> narrow;
        narrow.reserve(indices.size());
        for (const Word index : indices) narrow.push_back(static_cast<std::uint16_t>(index));
        use(narrow);
    } else {
        use(indices);
    }
}

}  // namespace model
