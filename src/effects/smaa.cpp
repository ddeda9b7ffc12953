#include <skyblue/smaa.h>

#include "effects/fullscreen.h"
#include "effects/smaa_areas.h"
#include "smaa_blend.hlsl.h"
#include "smaa_edges.hlsl.h"
#include "smaa_weights.hlsl.h"

namespace sky {

class Smaa::State {
public:
    explicit State(Device& gpu) : gpu_(&gpu) {}

    void apply(CommandList& list, const Texture& source, const Texture& target) {
        const Size size = detail::picture_size("The target of SMAA", target);
        detail::check_picture("The source of SMAA", source, size);
        find_edges(list, source);
        find_weights(list, size);
        detail::draw_fullscreen(list, "smaa blend", target,
                                detail::made_once(*gpu_, blend_pipeline_, shaders::smaa_blend),
                                {{"source", source}, {"weights", weights_}, {"size", size}});
    }

private:
    void find_edges(CommandList& list, const Texture& source) {
        const Size size = source.size();
        detail::fit(
            *gpu_, edges_,
            {.name = "smaa edges", .size = size, .format = Format::rg8_unorm, .target = true});
        // Plain UNORM values go to the screen as they are, so they are perceptual already.
        const std::uint32_t is_linear = format_info(source.format()).encoding != Encoding::unorm;
        detail::draw_fullscreen(list, "smaa edges", edges_,
                                detail::made_once(*gpu_, edges_pipeline_, shaders::smaa_edges),
                                {{"source", source}, {"size", size}, {"is_linear", is_linear}});
    }

    void find_weights(CommandList& list, Size size) {
        if (!areas_) {
            areas_ = gpu_->create_texture({.name = "smaa areas",
                                           .size = detail::smaa_areas_size,
                                           .format = Format::rg8_unorm},
                                          detail::smaa_areas());
        }
        detail::fit(
            *gpu_, weights_,
            {.name = "smaa weights", .size = size, .format = Format::rgba8_unorm, .target = true});
        detail::draw_fullscreen(list, "smaa weights", weights_,
                                detail::made_once(*gpu_, weights_pipeline_, shaders::smaa_weights),
                                {{"edges", edges_},
                                 {"areas", areas_},
                                 {"size", size},
                                 {"straight_reach", detail::straight_reach},
                                 {"diagonal_reach", detail::diagonal_reach}});
    }

    Device* gpu_;
    Pipeline edges_pipeline_;
    Pipeline weights_pipeline_;
    Pipeline blend_pipeline_;
    Texture areas_;
    Texture edges_;
    Texture weights_;
};

Smaa::Smaa(Device& gpu) : state_(std::make_unique<State>(gpu)) {}
Smaa::Smaa(Smaa&& other) noexcept = default;
Smaa& Smaa::operator=(Smaa&& other) noexcept = default;
Smaa::~Smaa() = default;

void Smaa::apply(CommandList& list, const Texture& source, const Texture& target) {
    state_->apply(list, source, target);
}

}  // namespace sky
