#include <skyblue/image.h>

#include <vector>

#include "base/files.h"
#include "base/text.h"
#include "image/bytes.h"
#include "image/dds/header.h"

namespace sky {
namespace dds {
namespace {

Header header_for(const Shape& shape) {
    const FormatInfo& info = format_info(shape.format);
    Header header{.height = shape.height,
                  .width = shape.width,
                  .pitch_or_linear_size = info.row_bytes(shape.width),
                  .depth = shape.depth,
                  .mips = shape.mips,
                  .pixel_format = {.flags = PixelFormat::has_code, .code = four_cc("DX10")}};
    header.flags |= Header::has_mips;
    header.flags |= info.is_compressed() ? Header::has_linear_size : Header::has_pitch;
    if (info.is_compressed()) header.pitch_or_linear_size *= info.rows(shape.height);
    if (shape.mips > 1) header.caps |= Header::caps_complex | Header::caps_mips;
    if (shape.type == TextureType::cube) header.caps2 = Header::caps2_cube | Header::caps2_faces;
    if (shape.type == TextureType::volume) {
        header.flags |= Header::has_depth;
        header.caps2 = Header::caps2_volume;
    }
    if (header.caps2 != 0) header.caps |= Header::caps_complex;
    return header;
}

Extension extension_for(const Shape& shape) {
    Extension extension{.format = static_cast<std::uint32_t>(shape.format),
                        .array_size = shape.layers};
    if (shape.type == TextureType::line) extension.dimension = Extension::line;
    if (shape.type == TextureType::volume) extension.dimension = Extension::volume;
    if (shape.type == TextureType::cube) {
        extension.flags = Extension::cube_flag;
        extension.array_size /= 6;
    }
    return extension;
}

}  // namespace
}  // namespace dds

void save_dds(const Image& image, const Path& file) {
    if (image.empty()) fail(ErrorCode::empty_handle, file.utf8(), ": the image to save is empty.");
    const Shape& shape = image.shape();
    std::vector<std::byte> bytes;
    append_value(bytes, dds::header_for(shape));
    append_value(bytes, dds::extension_for(shape));
    append_range(bytes, std::span(image.texels().data(), shape.total_bytes()));
    write_file(file, bytes);
}

}  // namespace sky
