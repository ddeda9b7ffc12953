#pragma once

#include <dxgi1_4.h>
#include <skyblue/adapter.h>
#include <skyblue/shader.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "platform/com.h"

// What the baselines of both APIs share.
namespace bench {

using sky::check;
using sky::ComPtr;

inline constexpr DXGI_FORMAT color_format = DXGI_FORMAT_R8G8B8A8_UNORM;
inline constexpr std::array<float, 4> black{0, 0, 0, 1};
inline constexpr DXGI_FORMAT depth_format = DXGI_FORMAT_D32_FLOAT;

ComPtr<IDXGIAdapter1> find_adapter(const sky::Adapter& adapter);

/// Compiles one stage. The bytes live as long as the program.
std::span<const std::byte> compile_hlsl(std::string_view source, const char* entry,
                                        const char* profile,
                                        const std::vector<sky::Define>& defines = {});

/// The bytes in a row of four-byte texels.
inline std::uint32_t packed_pitch(sky::Size size) { return size.width * 4; }
/// Copies rows of such texels.
void copy_rows(void* target, std::size_t target_pitch, const void* source, std::size_t source_pitch,
               sky::Size size);
/// The hash that such rows would have if they were tightly packed.
std::uint64_t hash_rows(const void* rows, std::size_t pitch, sky::Size size);

/// Remembers what one slot has bound, to filter out redundant calls.
class Bound {
public:
    /// True if `id` is not bound yet. It is from now on.
    bool changes_to(std::uint32_t id) { return std::exchange(id_, id) != id; }

private:
    std::uint32_t id_ = 0xffffffff;
};

}  // namespace bench
