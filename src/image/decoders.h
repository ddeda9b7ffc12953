#pragma once

#include <string_view>

#include "image/image_file.h"

// Each decoder gives the values as the file stores them, top row first. Whether they are colour is
// settled afterwards. Each checks what the header claims before it allocates for it.
namespace sky {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

Image decode_bmp(ImageFile& file);
Image decode_dds(ImageFile& file, Content content);
Image decode_hdr(ImageFile& file);
Image decode_jpeg(ImageFile& file);
Image decode_png(ImageFile& file);
Image decode_tga(ImageFile& file);

/// TGA has no signature, so this judges by whether the header makes sense.
bool is_tga(ImageFile& file);

}  // namespace sky
