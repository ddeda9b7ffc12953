#pragma once

#include <skyblue/adapter.h>

#include <string_view>
#include <vector>

#include "dxgi/adapters.h"

// Which adapter to take. Nothing here asks the system, so tests can pass made-up adapters.
namespace sky::dxgi {

/// What the order of an enumeration says about speed.
enum class Listing : std::uint8_t {
    by_performance,  ///< The system ranked it.
    arbitrary,       ///< The adapter of the primary monitor comes first, however slow it is.
};

/// True for Microsoft's software rasteriser.
bool is_warp(const Adapter& adapter);

/// Puts the fastest adapter first and software ones last, and numbers them in that order.
void rank_adapters(std::vector<NativeAdapter>& adapters, Listing listing);

/// Those of the ranked adapters that `choice` allows. Throws `no_adapter` if there is none.
std::vector<NativeAdapter> choose_adapters(const std::vector<NativeAdapter>& adapters,
                                           std::string_view choice);

}  // namespace sky::dxgi
