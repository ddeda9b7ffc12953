#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>
#include <vector>

#include "base/text.h"
#include "image/convert.h"
#include "image/decoders.h"
#include "image/unpack.h"

// Greg Ward's Radiance format. stb_image is not used for it: it lacks the older run-length coding
// and all orientations but one, and takes missing pixels for black.
namespace sky {
namespace {

/// Three mantissas and the exponent that they share.
using Rgbe = std::array<std::uint8_t, 4>;

/// Half of a line such as "-Y 512 +X 1024".
struct HdrAxis {
    bool is_x = false;
    bool is_reversed = false;  ///< Runs right to left, or bottom to top.
    std::uint32_t length = 0;
};

class HdrReader {
public:
    explicit HdrReader(ImageFile& file) : file_(file) {}

    Image decode() {
        skip_header();
        std::string_view resolution = read_line();
        const HdrAxis rows = read_axis(resolution);
        const HdrAxis columns = read_axis(resolution);
        if (rows.is_x == columns.is_x) file_.reject("its resolution line names one axis twice");
        const Shape shape{
            .format = Format::rgba32_float, .width = columns.length, .height = rows.length};
        file_.require_valid(shape);

        // This grows row by row, so memory follows what the file holds and not what it claims.
        std::vector<Rgbe> pixels;
        for (std::uint32_t y = 0; y < shape.height; ++y) {
            pixels.resize(pixels.size() + shape.width);
            read_row(std::span(pixels).last(shape.width));
        }
        return orient(
            to_floats(pixels, shape),
            {.flip_x = columns.is_reversed, .flip_y = rows.is_reversed, .transpose = rows.is_x});
    }

private:
    template <class T>
    T next() {
        return file_.read<T>(std::exchange(at_, at_ + sizeof(T)));
    }

    std::string_view read_line() {
        constexpr std::uint64_t max_header_bytes = 1 << 20;
        const std::uint64_t start = at_;
        while (next<char>() != '\n') {
            if (at_ > max_header_bytes) file_.reject("its header has no end");
        }
        const std::string_view line = file_.text(start, at_ - start);
        return line.substr(0, line.find_last_not_of(" \r\n") + 1);
    }

    void skip_header() {
        for (std::string_view line = read_line(); !line.empty(); line = read_line()) {
            if (line.starts_with("FORMAT=") && !line.ends_with("32-bit_rle_rgbe")) {
                file_.refuse(ErrorCode::unsupported_format,
                             "is a Radiance file that is not RGBE. Convert it to that");
            }
        }
    }

    HdrAxis read_axis(std::string_view& line) const {
        const auto take_word = [&line] {
            line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
            const std::string_view word = line.substr(0, line.find(' '));
            line.remove_prefix(word.size());
            return word;
        };
        const std::string_view name = take_word();
        const std::string_view number = take_word();
        HdrAxis axis{.is_x = name == "+X" || name == "-X",
                     .is_reversed = name == "-X" || name == "+Y"};
        const char* digits = std::to_address(number.begin());
        if (std::from_chars(digits, digits + number.size(), axis.length).ec != std::errc{} ||
            !(axis.is_x || name == "+Y" || name == "-Y")) {
            file_.reject("it has no resolution line such as -Y 512 +X 1024");
        }
        return axis;
    }

    void read_row(std::span<Rgbe> row) {
        const auto start = file_.read<Rgbe>(at_);
        if (row.size() < 8 || start[0] != 2 || start[1] != 2 || start[2] >= 128) {
            read_whole_pixels(row);
            return;
        }
        if (start[2] * std::size_t{256} + start[3] != row.size()) reject_row();
        at_ += sizeof start;
        for (std::size_t channel = 0; channel < start.size(); ++channel) read_channel(row, channel);
    }

    void read_channel(std::span<Rgbe> row, std::size_t channel) {
        while (!row.empty()) {
            const std::size_t code = next<std::uint8_t>();
            const bool is_run = code > 128;
            const std::size_t count = is_run ? code - 128 : code;
            if (count == 0 || count > row.size()) reject_row();
            const std::span<const std::byte> values = file_.bytes(at_, is_run ? 1 : count);
            for (std::size_t i = 0; i < count; ++i) {
                row[i][channel] = std::to_integer<std::uint8_t>(values[is_run ? 0 : i]);
            }
            at_ += values.size();
            row = row.subspan(count);
        }
    }

    /// In the older coding, mantissas of 1 repeat the last pixel; each such in a row counts 256
    /// times as much as the one before.
    void read_whole_pixels(std::span<Rgbe> row) {
        int shift = 0;
        while (!row.empty()) {
            const auto pixel = next<Rgbe>();
            const bool is_run = pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
            const std::size_t count = is_run ? std::size_t{pixel[3]} << shift : 1;
            if (count > row.size() || (is_run && shift > 8)) reject_row();
            if (!is_run) last_pixel_ = pixel;
            std::ranges::fill(row.first(count), last_pixel_);
            row = row.subspan(count);
            shift = is_run ? shift + 8 : 0;
        }
    }

    [[noreturn]] void reject_row() const {
        file_.reject(concat("the pixels at byte ", at_, " do not fit their row"));
    }

    static Image to_floats(std::span<const Rgbe> pixels, const Shape& shape) {
        std::array<float, 256> scales{};
        for (int exponent = 1; exponent < 256; ++exponent) {
            scales[exponent] = std::ldexp(1.0f, exponent - 136);
        }
        Image image(shape);
        std::byte* out = image.edit().data();
        for (const Rgbe& pixel : pixels) {
            const auto light = [&](int i) {
                return static_cast<float>(pixel[i]) * scales[pixel[3]];
            };
            store_bytes(out, Rgba32f{light(0), light(1), light(2), 1});
            out += sizeof(Rgba32f);
        }
        return image;
    }

    ImageFile& file_;
    std::uint64_t at_ = 0;
    Rgbe last_pixel_{};
};

}  // namespace

Image decode_hdr(ImageFile& file) { return HdrReader(file).decode(); }

}  // namespace sky
