#pragma once

#include <dxgi1_4.h>
#include <skyblue/shader.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baselines/jobs.h"
#include "platform/com.h"

// What the baselines of both APIs share.
namespace bench {

using sky::check;
using sky::ComPtr;

inline constexpr DXGI_FORMAT color_format = DXGI_FORMAT_R8G8B8A8_UNORM;
inline constexpr std::array<float, 4> black{0, 0, 0, 1};
inline constexpr DXGI_FORMAT depth_format = DXGI_FORMAT_D32_FLOAT;

/// The one that sky::DeviceDesc::adapter would choose first.
ComPtr<IDXGIAdapter1> find_adapter(std::string_view adapter);

/// A flip-model swap chain, for a Direct3D 11 device or a Direct3D 12 queue on that adapter.
ComPtr<IDXGISwapChain1> create_swap_chain(IDXGIAdapter1* adapter, IUnknown* owner, void* window,
                                          sky::Size size);

/// Compiles one stage. The bytes live as long as the program.
std::span<const std::byte> compile_hlsl(std::string_view source, const char* entry,
                                        const char* profile,
                                        const std::vector<sky::Define>& defines = {});

/// Writes each texel of `target`, in sRGB, from one bilinear sample of the level above it.
inline constexpr std::string_view halve_hlsl = R"(
Texture2D source : register(t0);
RWTexture2D<unorm float4> target : register(u0);
SamplerState linear_clamp : register(s0);

[numthreads(8, 8, 1)]
void cs(uint2 id : SV_DispatchThreadID) {
    float2 size;
    target.GetDimensions(size.x, size.y);
    float4 mean = source.SampleLevel(linear_clamp, (id + 0.5) / size, 0);
    float3 curved = 1.055 * pow(abs(mean.rgb), 1 / 2.4) - 0.055;
    target[id] = float4(mean.rgb < 0.0031308 ? 12.92 * mean.rgb : curved, mean.a);
}
)";
inline constexpr std::uint32_t halve_group_size = 8;

/// The bytes in a row of four-byte texels.
inline std::uint32_t packed_pitch(sky::Size size) { return size.width * 4; }
/// Copies rows of such texels.
void copy_rows(void* target, std::size_t target_pitch, const void* source, std::size_t source_pitch,
               sky::Size size);
/// Such rows, tightly packed.
std::vector<std::byte> pack_rows(const void* rows, std::size_t pitch, sky::Size size);

/// Remembers what one slot has bound, to filter out redundant calls.
class Bound {
public:
    /// True if `id` is not bound yet. It is from now on.
    bool changes_to(std::uint32_t id) { return std::exchange(id_, id) != id; }

private:
    std::uint32_t id_ = 0xffffffff;
};

}  // namespace bench
