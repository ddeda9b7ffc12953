#include "gpu/textures/mips.h"

#include "base/text.h"
#include "gpu/pipelines/program_cache.h"
#include "gpu/recording/recorder.h"
#include "gpu/resources/texture.h"
#include "halve.hlsl.h"

namespace sky {

void detail::allow_mip_generation(DeviceState& device, backend::TextureDesc& desc) {
    if (!device.support(desc.shape.format).target) {
        fail(ErrorCode::unsupported_format, desc.name, ": this device cannot generate mips for ",
             desc.shape.format, ".");
    }
    desc.target = true;
}

void CommandList::generate_mips(const Texture& texture) {
    detail::DeviceState& device = ListInternals::recorder(*this).device();
    const auto storage = detail::state_of(texture, device)->storage();
    const Shape& shape = storage->shape();
    storage->remember_generated_mips();
    const Pipeline halve = device.programs->builtin(shaders::halve);
    for (std::uint32_t mip = 1; mip < shape.mips; ++mip) {
        for (std::uint32_t layer = 0; layer < shape.layers; ++layer) {
            Pass pass = render({.name = "mips", .targets = texture.mip(mip).layer(layer)});
            pass.set("source", texture.mip(mip - 1).layer(layer));
            pass.draw_vertices(halve, 3);
        }
    }
}

}  // namespace sky
