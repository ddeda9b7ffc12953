#include <skyblue/image.h>

#include <array>
#include <new>
#include <utility>

#include "base/text.h"
#include "image/convert.h"
#include "image/decoders.h"

namespace sky {
namespace {

using namespace std::string_view_literals;

/// What people mistake for a texture that Skyblue reads, by signature.
constexpr auto foreign_kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"GIF8", "a GIF file"},
    {"RIFF", "a WebP or other RIFF file"},
    {"II*\0"sv, "a TIFF file"},
    {"MM\0*"sv, "a TIFF file"},
    {"8BPS", "a Photoshop file"},
    {"v/1\x01", "an OpenEXR file"},
    {"\xabKTX", "a KTX file"},
    {"\x89PNG", "a PNG file that is cut short or was copied as text"},
    {"version https://git-lfs", "a Git LFS pointer (run git lfs pull)"},
});

std::string_view describe_foreign(const ImageFile& file) {
    if (file.size() == 0) return "empty";
    for (const auto& [signature, kind] : foreign_kinds) {
        if (file.starts_with(signature)) return kind;
    }
    return "of an unknown kind";
}

Image decode_stored(ImageFile& file, Content content) {
    if (file.starts_with(png_signature)) return decode_png(file);
    if (file.starts_with("\xff\xd8\xff")) return decode_jpeg(file);
    if (file.starts_with("DDS ")) return decode_dds(file, content);
    if (file.starts_with("#?")) return decode_hdr(file);
    if (file.starts_with("BM")) return decode_bmp(file);
    if (is_tga(file)) return decode_tga(file);
    file.refuse(ErrorCode::bad_file,
                concat("is ", describe_foreign(file),
                       ". Skyblue reads PNG, JPEG, TGA, BMP, Radiance HDR and DDS"));
}

Image decode(ImageFile file, Content content) {
    try {
        return interpret(decode_stored(file, content), content);
    } catch (const std::bad_alloc&) {
        file.refuse(ErrorCode::out_of_memory, "there is not enough memory to decode it");
    }
}

}  // namespace

Image load_image(const Path& file, Content content) { return decode(ImageFile(file), content); }

Image decode_image(std::span<const std::byte> file, Content content, std::string_view name) {
    return decode(ImageFile(file, name), content);
}

}  // namespace sky
