#pragma once

#include <skyblue/image.h>

namespace sky {

/// Gives stored values their meaning. Colour takes its sRGB format; if it is too deep to have one,
/// it is decoded to linear floats. Floats, integers, signed values and formats of one or two
/// channels mean the same either way.
Image interpret(Image stored, Content content);

/// The same values in four channels of 32 bits, which every device can sample. For an uncompressed
/// format that is neither sRGB nor made of integers narrower than that.
Image widen(const Image& image);

/// What turns stored texels into a picture with its top row first. The flips apply to the stored
/// columns and rows, and then rows become columns if `transpose` is set.
struct Orientation {
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;
};

/// For one level of texels of 4 or 16 bytes.
Image orient(Image stored, Orientation orientation);

}  // namespace sky
