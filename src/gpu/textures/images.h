#pragma once

#include "gpu/resources/texture_storage.h"

// How an image becomes a texture, also when the device cannot hold it as it is.
namespace sky::detail {

/// Storage that is filled with an image, in its own format if that can be.
std::shared_ptr<TextureStorage> store_image(DeviceState& device, const Image& image,
                                            const TextureOptions& options);

/// Fills the levels that an image of another format has, by reading them in a shader.
void upload_decoded(const std::shared_ptr<TextureStorage>& storage, const Image& image);

/// All that a texture holds. Waits for the GPU.
Image read_all_levels(const std::shared_ptr<TextureStorage>& storage);

}  // namespace sky::detail
