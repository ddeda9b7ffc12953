#pragma once

#include <skyblue/device.h>

#include <string_view>

// What the effects share: all are passes over a whole picture, with targets that follow its size.
namespace sky::detail {

/// Makes `pipeline` on first use, so that an effect that is off costs nothing.
const Pipeline& made_once(Device& gpu, Pipeline& pipeline, CompiledShader shader);

/// Makes `texture` anew unless it has this size, format and sample count. True if it did.
bool fit(Device& gpu, Texture& texture, const TextureDesc& desc);

/// Runs a pixel shader over all of the targets.
void draw_fullscreen(CommandList& list, std::string_view name, const Targets& targets,
                     const Pipeline& pipeline, Bindings bindings);

/// Throws unless `texture` is a picture of that size with one sample. `role` names it.
void check_picture(std::string_view role, const Texture& texture, Size size);

/// The size of such a picture, which may be any.
Size picture_size(std::string_view role, const Texture& texture);

/// What to bind for a picture that may be left out: it, once checked, or else `stand_in`.
Texture optional_picture(std::string_view role, const Texture& texture, Size size,
                         const Texture& stand_in);

}  // namespace sky::detail
