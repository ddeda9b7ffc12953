#pragma once

#include <skyblue/image.h>

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "image/dds/header.h"
#include "support/support.h"

// Image files, written byte by byte into strings.
namespace test {

std::string bytes(std::initializer_list<int> values);
std::string little(std::uint32_t value, int count = 4);
std::string big(std::uint32_t value, int count = 4);

std::string png_chunk(std::string_view type, const std::string& body);
/// `rows` has a filter byte before each row. `chunks` go before the texels.
std::string png_file(sky::Size size, int bits, int color_type, std::string rows,
                     const std::string& chunks = {}, bool interlaced = false);

/// A baseline file of an image's colours, by stb_image_write.
std::string jpeg_file(const sky::Image& image);
/// A grey file of 8 rows, with a flat block of 8 columns for each of `steps`: the first is 128 plus
/// its step, the next that plus its own. Steps are from 8 to 15.
std::string grey_jpeg_file(std::initializer_list<int> steps, bool progressive,
                           bool restarts = false);
std::string jpeg_segment(int marker, const std::string& body);

/// `tables` are the masks or the palette. A negative height is top-down.
std::string bmp_file(int width, int height, int bits, int compression, const std::string& tables,
                     const std::string& pixels);
std::string tga_file(sky::Size size, int type, int bits, int descriptor, const std::string& pixels);
std::string hdr_file(std::string_view resolution, const std::string& pixels);

std::string dds_file(const sky::dds::Header& header, const std::string& texels);
std::string dds_file(sky::dds::Header header, const sky::dds::Extension& extension,
                     const std::string& texels);
sky::dds::PixelFormat dds_code(std::string_view letters);

/// One small valid file of each kind and coding.
std::vector<std::string> sample_files();

/// An image of bytes that look random, the same each time.
sky::Image noise(const sky::Shape& shape);

/// Decodes a file that errors call "sample".
sky::Image decode(std::string_view file, sky::Content content = sky::Content::color);

/// Checks that decoding fails with this code, and names the file and the cause.
void check_refused(std::string_view file, sky::ErrorCode code, std::string_view cause);

/// The channels of a level, one after another.
template <class T = std::uint8_t>
std::vector<T> values(const sky::Image& image, std::uint32_t mip = 0, std::uint32_t layer = 0) {
    const auto texels = image.texels(mip, layer);
    std::vector<T> result(texels.size() / sizeof(T));
    std::memcpy(result.data(), texels.data(), texels.size());
    return result;
}

using Bytes = std::vector<std::uint8_t>;

}  // namespace test
