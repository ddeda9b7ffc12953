#include <skyblue/antialiasing.h>

#include "base/text.h"

namespace sky {

std::string_view to_string(AA mode) {
    static constexpr std::array<std::string_view, antialiasing_modes.size()> names{
        "none", "msaa2", "msaa4", "msaa8", "ssaa", "smaa", "taa", "upscale"};
    const auto index = static_cast<std::size_t>(mode);
    return index < names.size() ? names[index] : "unknown";
}

std::optional<AA> parse_antialiasing(std::string_view name) {
    const std::string lower = to_lower(name);
    for (const AA mode : antialiasing_modes) {
        if (to_string(mode) == lower) return mode;
    }
    return {};
}

}  // namespace sky
