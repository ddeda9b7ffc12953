#include "dxgi/adapter_choice.h"

#include <algorithm>
#include <iterator>

#include "base/numbers.h"
#include "base/text.h"

namespace sky::dxgi {
namespace {

bool matches(const Adapter& adapter, std::string_view lower_choice) {
    if (lower_choice == "warp") return is_warp(adapter);
    if (constexpr std::string_view prefix = "luid:"; lower_choice.starts_with(prefix)) {
        std::string_view digits = lower_choice.substr(prefix.size());
        if (digits.starts_with("0x")) digits.remove_prefix(2);
        return parse_whole_number(digits, 16) == adapter.luid;
    }
    // A longer number, such as 4090, is part of a name.
    const auto index = parse_whole_number(lower_choice);
    if (index && lower_choice.size() <= 2) return *index == adapter.index;
    return to_lower(adapter.name).find(lower_choice) != std::string::npos;
}

}  // namespace

bool is_warp(const Adapter& adapter) {
    return adapter.vendor_id == 0x1414 && adapter.device_id == 0x8c;
}

void rank_adapters(std::vector<NativeAdapter>& adapters, Listing listing) {
    std::ranges::stable_sort(
        adapters,
        [&](const Adapter& first, const Adapter& second) {
            if (first.software != second.software) return second.software;
            return listing == Listing::arbitrary &&
                   first.dedicated_memory > second.dedicated_memory;
        },
        &NativeAdapter::info);
    for (std::uint32_t index = 0; NativeAdapter & adapter : adapters) adapter.info.index = index++;
}

std::vector<NativeAdapter> choose_adapters(const std::vector<NativeAdapter>& adapters,
                                           std::string_view choice) {
    if (adapters.empty()) {
        fail(ErrorCode::no_adapter,
             "This system has no graphics adapter, not even WARP. Install a graphics driver.");
    }
    const std::string lower_choice = to_lower(choice);
    std::vector<NativeAdapter> chosen;
    std::ranges::copy_if(adapters, std::back_inserter(chosen), [&](const NativeAdapter& adapter) {
        return matches(adapter.info, lower_choice);
    });
    if (!chosen.empty()) return chosen;

    std::string list;
    for (const NativeAdapter& adapter : adapters) {
        list += concat("\n  ", adapter.info.index, ": ", adapter.info.name);
    }
    fail(ErrorCode::no_adapter, "No adapter matches \"", choice,
         "\". Give an index, part of a name, luid:HEX or warp. This system has:", list);
}

}  // namespace sky::dxgi
