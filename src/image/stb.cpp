#include "base/files.h"
#include "base/text.h"
#include "image/png.h"

#pragma GCC diagnostic ignored "-Wunused-function"
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#include <stb_image.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace sky {

Image decode_image(std::span<const std::byte> file, Content content, std::string_view name) {
    int width = 0;
    int height = 0;
    void* texels =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                              static_cast<int>(file.size()), &width, &height, nullptr, 4);
    if (texels == nullptr) fail(ErrorCode::bad_file, name, ": ", stbi_failure_reason());
    return {{.format = content == Content::color ? Format::rgba8_srgb : Format::rgba8_unorm,
             .width = static_cast<std::uint32_t>(width),
             .height = static_cast<std::uint32_t>(height)},
            {static_cast<std::byte*>(texels), stbi_image_free}};
}

Image load_image(const Path& file, Content content) {
    return decode_image(read_file(file, INT_MAX), content, file.utf8());
}

std::vector<std::byte> encode_png(const Image& image) {
    int size = 0;
    void* file = stbi_write_png_to_mem(reinterpret_cast<const stbi_uc*>(image.texels().data()), 0,
                                       static_cast<int>(image.size().width),
                                       static_cast<int>(image.size().height), 4, &size);
    const std::shared_ptr<std::byte> bytes(static_cast<std::byte*>(file), stbi_image_free);
    return {bytes.get(), bytes.get() + size};
}

}  // namespace sky
