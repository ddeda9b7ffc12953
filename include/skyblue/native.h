#pragma once

// The way to raw Direct3D, and the only public header that includes Windows. Pointers are borrowed:
// they last as long as what they came from, and not past Device::recover. Each function throws
// ErrorCode::unsupported on a device of the other API.

#include <d3d11.h>
#include <d3d12.h>
#include <skyblue/device.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace sky::native {

/// The device, to create objects of your own on.
[[nodiscard]] ID3D12Device* d3d12_device(const Device& gpu);
/// Submit to it only while no other thread submits through Skyblue.
[[nodiscard]] ID3D12CommandQueue* d3d12_queue(const Device& gpu, Queue queue = Queue::direct);
/// The same on Direct3D 11. `record_d3d11` gives its immediate context.
[[nodiscard]] ID3D11Device* d3d11_device(const Device& gpu);

/// A texture moves to another resource when it is resized or reloaded. Depth textures, and
/// writable sRGB ones, are typeless.
[[nodiscard]] ID3D12Resource* d3d12_resource(const Texture& texture);
[[nodiscard]] ID3D11Resource* d3d11_resource(const Texture& texture);

/// Where a buffer lies. One that is not writable may share its resource with others.
template <class Resource>
struct BufferPlace {
    Resource* resource = nullptr;
    std::uint64_t offset = 0;
};

/// The resource of a buffer, and the byte at which the buffer starts in it.
[[nodiscard]] BufferPlace<ID3D12Resource> d3d12_resource(const Buffer& buffer);
[[nodiscard]] BufferPlace<ID3D11Buffer> d3d11_resource(const Buffer& buffer);

/// A resource that raw commands use. The list keeps it alive and resident, and orders it between
/// queues. The states count on Direct3D 12 only.
struct Use {
    std::variant<Texture, Buffer> resource;
    /// The state that the commands find all of it in.
    D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON;
    /// The state that they leave it in, if that is another.
    std::optional<D3D12_RESOURCE_STATES> leaves{};
};

/// Puts raw commands at this point of a list, also in the middle of a pass. `commands` runs later,
/// when the list is closed or submitted, so capture by value; it must not call Skyblue's Device.
/// It can assume nothing bound and may leave anything bound.
void record_d3d12(CommandList& list, const std::vector<Use>& uses,
                  std::function<void(ID3D12GraphicsCommandList*)> commands);
void record_d3d11(CommandList& list, const std::vector<Use>& uses,
                  std::function<void(ID3D11DeviceContext*)> commands);

/// Shares a 2D texture of this device that was made elsewhere, and follows its state from here on.
/// After Device::recover the handle refers to a cleared texture of the same shape.
[[nodiscard]] Texture import_texture(Device& gpu, ID3D12Resource* texture,
                                     D3D12_RESOURCE_STATES state,
                                     std::string_view name = "imported texture");
[[nodiscard]] Texture import_texture(Device& gpu, ID3D11Texture2D* texture,
                                     std::string_view name = "imported texture");

}  // namespace sky::native
