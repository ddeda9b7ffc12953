#pragma once

#include <skyblue/format.h>

#include <optional>

#include "image/dds/header.h"
#include "image/image_file.h"
#include "image/masks.h"

namespace sky::dds {

/// A use of BC2 or BC3 blocks that Direct3D 10 and later do not know.
enum class Quirk : std::uint8_t {
    none,
    premultiplied,  ///< DXT2 and DXT4.
    red_in_alpha,   ///< Doom 3's RXGB.
};

/// How a file stores its texels: in a `format`, or else as `masks` say.
struct Storage {
    Format format = Format::unknown;
    std::optional<MaskLayout> masks{};
    Quirk quirk = Quirk::none;
};

/// For a file with an Extension.
Storage modern_storage(const ImageFile& file, std::uint32_t dxgi_format);

/// For a file without.
Storage legacy_storage(const ImageFile& file, const Header& header, Content content);

/// Decodes blocks with a quirk to plain rgba8_unorm.
Image decode_quirky_blocks(const Image& blocks, Quirk quirk);

}  // namespace sky::dds
