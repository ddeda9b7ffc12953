#include "commands/commands.h"
#include "commands/file_options.h"

namespace viewer {
namespace {

constexpr std::string_view texture_help = R"(skyblue texture FILE --out PNG [OPTION...]
  Loads a texture with all its mip levels, and writes one as the GPU holds it, in 8-bit RGBA.
  --mip N              the level; 0 is the largest
  --layer N            the layer, cube face or slice
  --data               take the texture as data, not as sRGB colour
)";

int run_texture(const sky::Options& options, Arguments& arguments) {
    const Level level = take_level(arguments);
    const sky::Content content = take_content(arguments);
    const std::optional<std::string> file = arguments.finish(true);
    if (!file || options.out.empty()) throw UsageError("texture needs a FILE and --out PNG.");
    refuse_to_overwrite(*file, options);

    const sky::Image image = sky::load_image(*file, content);
    sky::Device gpu(options.device);
    const sky::Texture texture = gpu.create_texture(image, {.name = *file});
    sky::save_png(read_level(gpu, texture, level), options.out, content);
    return 0;
}

}  // namespace

Command texture_command() { return {"texture", texture_help, run_texture}; }

}  // namespace viewer
