#include <skyblue/ssaa.h>

#include "effects/fullscreen.h"
#include "ssaa.hlsl.h"

namespace sky {

void Ssaa::apply(CommandList& list, const Texture& source, const Texture& target) {
    const Size size = detail::picture_size("The target of SSAA", target);
    detail::check_picture("The source of SSAA", source, {2 * size.width, 2 * size.height});
    detail::draw_fullscreen(list, "ssaa", target,
                            detail::made_once(*gpu_, pipeline_, shaders::ssaa),
                            {{"source", source}});
}

}  // namespace sky
