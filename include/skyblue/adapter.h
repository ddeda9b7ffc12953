#pragma once

#include <skyblue/size.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sky {

/// A version of Direct3D.
enum class Api : std::uint8_t {
    automatic,  ///< Direct3D 12 where there is one, else Direct3D 11.
    d3d12,
    d3d11,
};

/// "automatic", "d3d12" or "d3d11".
std::string_view to_string(Api api);

/// A resolution and refresh rate of a monitor.
struct DisplayMode {
    Size size{};
    double refresh_rate = 0;  ///< In hertz.

    friend bool operator==(const DisplayMode&, const DisplayMode&) = default;
};

/// A monitor.
struct Output {
    std::string name;
    Rect desktop{};
    bool hdr = false;
    std::vector<DisplayMode> modes{};
};

/// A GPU, or a software rasteriser.
struct Adapter {
    std::uint32_t index = 0;  ///< In `list_adapters()`.
    std::string name;
    std::uint64_t luid = 0;
    std::uint32_t vendor_id = 0;
    std::uint32_t device_id = 0;
    std::uint64_t dedicated_memory = 0;  ///< In bytes.
    std::uint64_t shared_memory = 0;
    bool software = false;
};

/// All adapters: the fastest first, software ones last.
std::vector<Adapter> list_adapters();

/// The monitors that are connected to an adapter.
std::vector<Output> list_outputs(const Adapter& adapter);

}  // namespace sky
