#include "effects/fullscreen.h"

#include "base/text.h"

namespace sky::detail {

const Pipeline& made_once(Device& gpu, Pipeline& pipeline, CompiledShader shader) {
    if (!pipeline) pipeline = gpu.create_pipeline(shader);
    return pipeline;
}

bool fit(Device& gpu, Texture& texture, const TextureDesc& desc) {
    if (texture && texture.size() == desc.size && texture.format() == desc.format &&
        texture.samples() == desc.samples) {
        return false;
    }
    texture = {};  // So that its memory can serve the new one.
    texture = gpu.create_texture(desc);
    return true;
}

void draw_fullscreen(CommandList& list, std::string_view name, const Targets& targets,
                     const Pipeline& pipeline, Bindings bindings) {
    Pass pass = list.render({.name = name, .targets = targets});
    for (const Binding& binding : bindings) pass.set(binding.name, binding.value);
    pass.draw_vertices(pipeline, 3);
}

Size picture_size(std::string_view role, const Texture& texture) {
    if (!texture) fail(ErrorCode::empty_handle, role, " is an empty texture handle.");
    if (texture.samples() > 1) {
        fail(ErrorCode::invalid_argument, role, ", '", texture.name(), "', has ", texture.samples(),
             " samples, but needs 1. Resolve it first.");
    }
    return texture.size();
}

void check_picture(std::string_view role, const Texture& texture, Size size) {
    if (picture_size(role, texture) != size) {
        fail(ErrorCode::target_mismatch, role, ", '", texture.name(), "', is ", texture.size(),
             ", but needs to be ", size, ".");
    }
}

Texture optional_picture(std::string_view role, const Texture& texture, Size size,
                         const Texture& stand_in) {
    if (!texture) return stand_in;
    check_picture(role, texture, size);
    return texture;
}

}  // namespace sky::detail
