#include <algorithm>
#include <bit>

#include "base/text.h"
#include "image/dds/header.h"
#include "image/dds/storage.h"
#include "image/decoders.h"

// Exporters often get the sizes of the structs, the pitch and most flags wrong, so none of those
// is relied on.
namespace sky {
namespace dds {
namespace {

constexpr std::uint32_t cube_faces = 6;

/// Where the texels are in a file.
struct Layout {
    Storage storage{};
    Shape shape{};  ///< Of the image: after masks are expanded.
    std::uint64_t start = sizeof(Header);
    std::uint32_t stored_mips = 1;  ///< Some exporters go on after 1x1.
    std::uint32_t row_alignment = 1;

    [[nodiscard]] std::uint64_t pitch(std::uint32_t width) const {
        const std::uint64_t tight = storage.masks ? std::uint64_t{width} * storage.masks->bits / 8
                                                  : format_info(shape.format).row_bytes(width);
        return (tight + row_alignment - 1) / row_alignment * row_alignment;
    }
    [[nodiscard]] std::uint64_t rows(const Region& level) const {
        return std::uint64_t{format_info(shape.format).rows(level.height)} * level.depth;
    }
    [[nodiscard]] std::uint64_t layer_bytes() const {
        std::uint64_t sum = 0;
        for (std::uint32_t mip = 0; mip < stored_mips; ++mip) {
            const Region level = shape.region(mip);
            sum += pitch(level.width) * rows(level);
        }
        return sum;
    }
    [[nodiscard]] std::uint64_t end() const { return start + shape.layers * layer_bytes(); }
};

void read_extension(ImageFile& file, const Header& header, Layout& layout) {
    const auto extension = file.read<Extension>(sizeof header);
    layout.start += sizeof extension;
    layout.storage = modern_storage(file, extension.format);
    Shape& shape = layout.shape;
    shape.layers = std::max(extension.array_size, 1U);
    if (extension.dimension == Extension::volume) {
        shape.type = TextureType::volume;
    } else if ((extension.flags & Extension::cube_flag) != 0) {
        shape.type = TextureType::cube;
        shape.layers = std::min(shape.layers, UINT32_MAX / cube_faces) * cube_faces;
    } else if (extension.dimension == Extension::line && shape.height <= 1) {
        shape.height = 1;
        // Direct3D has no compressed lines.
        if (!format_info(layout.storage.format).is_compressed()) shape.type = TextureType::line;
    }
}

void read_legacy_type(const ImageFile& file, const Header& header, Shape& shape) {
    if ((header.caps2 & Header::caps2_cube) != 0) {
        const int faces = std::popcount(header.caps2 & Header::caps2_faces);
        if (faces != 0 && faces != cube_faces) {
            file.refuse(ErrorCode::unsupported_format,
                        concat("is a cube with ", faces, " faces. Direct3D needs all six"));
        }
        shape.type = TextureType::cube;
        shape.layers = cube_faces;
    } else if ((header.caps2 & Header::caps2_volume) != 0 ||
               ((header.flags & Header::has_depth) != 0 && header.depth > 1)) {
        shape.type = TextureType::volume;
    }
}

Layout read_layout(ImageFile& file, Content content) {
    const auto header = file.read<Header>(0);
    Layout layout{.shape = {.width = header.width, .height = header.height}};
    if (header.pixel_format.code == four_cc("DX10")) {
        read_extension(file, header, layout);
    } else {
        layout.storage = legacy_storage(file, header, content);
        read_legacy_type(file, header, layout.shape);
    }
    Shape& shape = layout.shape;
    const Storage& storage = layout.storage;
    shape.format = storage.masks ? MaskExpander(*storage.masks).format() : storage.format;
    if (shape.type == TextureType::volume) shape.depth = std::max(header.depth, 1U);
    layout.stored_mips = std::max(header.mips, 1U);
    shape.mips = std::min(layout.stored_mips, shape.full_mips());
    file.require_valid(shape);
    if (layout.stored_mips > 32) file.reject(concat("it claims ", header.mips, " mip levels"));
    return layout;
}

/// Another reading of a header counts only if it explains the file's size to the byte.
Layout forgive_slips(const Layout& stated, std::uint64_t file_size) {
    Layout padded_rows = stated;
    padded_rows.row_alignment = 4;

    Layout no_extra_mips = stated;
    no_extra_mips.stored_mips = stated.shape.mips;

    Layout faces_as_cubes = stated;
    if (stated.shape.type == TextureType::cube && stated.shape.layers == cube_faces * cube_faces) {
        faces_as_cubes.shape.layers = cube_faces;
    }

    for (const Layout& reading : {stated, padded_rows, no_extra_mips, faces_as_cubes}) {
        if (reading.end() == file_size) return reading;
    }
    return stated;
}

Image repack(ImageFile& file, const Layout& layout) {
    const Shape& shape = layout.shape;
    const std::byte* stored = file.bytes(layout.start, layout.end() - layout.start).data();
    const auto expander =
        layout.storage.masks ? std::optional(MaskExpander(*layout.storage.masks)) : std::nullopt;
    Image image(shape);
    std::byte* out = image.edit().data();
    for (std::uint32_t layer = 0; layer < shape.layers; ++layer) {
        const std::byte* in = stored + layer * layout.layer_bytes();
        for (std::uint32_t mip = 0; mip < shape.mips; ++mip) {
            const Region level = shape.region(mip);
            const std::size_t row_bytes = format_info(shape.format).row_bytes(level.width);
            for (std::uint64_t row = 0; row < layout.rows(level); ++row) {
                if (expander) {
                    expander->expand(in, level.width, out);
                } else {
                    std::memcpy(out, in, row_bytes);
                }
                in += layout.pitch(level.width);
                out += row_bytes;
            }
        }
    }
    return image;
}

}  // namespace
}  // namespace dds

Image decode_dds(ImageFile& file, Content content) {
    const dds::Layout layout = dds::forgive_slips(dds::read_layout(file, content), file.size());
    const bool is_as_stored =
        !layout.storage.masks && layout.end() == layout.start + layout.shape.total_bytes();
    Image image = is_as_stored ? file.adopt(layout.shape, layout.start) : dds::repack(file, layout);
    if (layout.storage.quirk == dds::Quirk::none) return image;
    return dds::decode_quirky_blocks(image, layout.storage.quirk);
}

}  // namespace sky
