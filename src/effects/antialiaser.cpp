#include <skyblue/antialiasing.h>
#include <skyblue/log.h>
#include <skyblue/smaa.h>
#include <skyblue/ssaa.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "base/text.h"
#include "effects/fullscreen.h"
#include "effects/temporal_stage.h"

namespace sky {
namespace {

bool is_temporal(AA mode) { return mode == AA::taa || mode == AA::upscale; }

std::uint32_t sample_count(AA mode) {
    switch (mode) {
        case AA::msaa2: return 2;
        case AA::msaa4: return 4;
        case AA::msaa8: return 8;
        default: return 1;
    }
}

bool supports_msaa(const Device& gpu, Format format, std::uint32_t samples) {
    return gpu.msaa_quality_levels(format, samples) > 0 &&
           gpu.msaa_quality_levels(Format::d32_float, samples) > 0;
}

AA fit_to_size(AA mode, Size output) {
    const bool too_large = 2 * std::max(output.width, output.height) > max_texture_size;
    return mode == AA::ssaa && too_large ? AA::smaa : mode;
}

// The mode that stands in for one that the device cannot give this output.
AA step_down(const Device& gpu, AA mode, const Texture& output) {
    while (sample_count(mode) > 1 && !supports_msaa(gpu, output.format(), sample_count(mode))) {
        mode = static_cast<AA>(static_cast<std::uint8_t>(mode) - 1);
    }
    return fit_to_size(mode, output.size());
}

// The same places within a pixel, with no negative offset: Direct3D would round the viewport's far
// edge down, and Wine's Direct3D 11 moves the picture by a whole pixel more.
Offset for_viewport(Offset jitter) {
    return {jitter.x - std::floor(jitter.x), jitter.y - std::floor(jitter.y)};
}

void check_range(std::string_view what, float value, float least, float most) {
    if (value >= least && value <= most) return;
    fail(ErrorCode::invalid_argument, what, " is ", value, ", but must be from ", least, " to ",
         most, ".");
}

}  // namespace

class Antialiaser::State {
public:
    State(Device& gpu, AA first_mode) : mode(first_mode), gpu_(&gpu) {}

    [[nodiscard]] float scale_down() const { return mode == AA::upscale ? ratio : 1; }

    [[nodiscard]] Size scene_size(Size output) const {
        if (fit_to_size(mode, output) == AA::ssaa) return {2 * output.width, 2 * output.height};
        const auto shrink = [this](std::uint32_t length) {
            const auto shrunk = std::lround(static_cast<float>(length) / scale_down());
            return std::max(1u, static_cast<std::uint32_t>(shrunk));
        };
        return {shrink(output.width), shrink(output.height)};
    }

    Texture begin(const Texture& output) {
        if (!output)
            fail(ErrorCode::empty_handle, "Antialiaser::begin was given an empty texture.");
        choose_stage(output);
        output_ = output;
        hints = {};
        if (active_ == AA::none) return output;

        const bool is_new = detail::fit(*gpu_, scene_,
                                        {.name = "scene",
                                         .size = scene_size(output.size()),
                                         .format = output.format(),
                                         .samples = sample_count(active_),
                                         .target = true});
        if (is_new) needs_reset = true;
        if (is_temporal(active_)) {
            jitter_ = jitter_offset(frame_++, scale_down());
            hints.inputs.jitter = for_viewport(jitter_);
            shift_viewport(hints.inputs.jitter);
        }
        return scene_;
    }

    Matrix take_over_jitter(const Matrix& projection) {
        if (!is_temporal(active_)) return projection;
        hints.inputs.jitter = jitter_;
        shift_viewport({});
        return jitter_projection(projection, jitter_, scene_.size());
    }

    void finish(CommandList& list) {
        // A swap chain cannot resize while anything holds its buffer.
        const Texture output = std::exchange(output_, {});
        if (!output) {
            fail(ErrorCode::invalid_argument,
                 "Antialiaser::finish has no frame to finish. Call begin before each.");
        }
        if (active_ != AA::none) {
            list.begin_scope(to_string(active_));
            apply(list, output);
            list.end_scope();
        }
        hints = {};
    }

    AA mode;
    float ratio = 1.5f;
    float sharpness = 0.3f;
    bool needs_reset = true;
    std::unique_ptr<Upscaler> custom_upscaler;
    detail::FrameHints hints;

private:
    // A change of mode frees all that the one before held.
    void choose_stage(const Texture& output) {
        const AA usable = step_down(*gpu_, mode, output);
        if (usable != mode && (mode != asked_ || usable != active_)) {
            log(Severity::warning,
                concat(to_string(mode), " is not supported for ", output.size(), " ",
                       output.format(), " on this adapter. Using ", to_string(usable), "."));
        }
        asked_ = mode;
        if (usable == active_) return;
        active_ = usable;
        scene_ = {};
        frame_ = 0;
        stage_.emplace<std::monostate>();
        if (usable == AA::ssaa) stage_.emplace<Ssaa>(*gpu_);
        if (usable == AA::smaa) stage_.emplace<Smaa>(*gpu_);
        if (is_temporal(usable)) stage_.emplace<detail::TemporalStage>(*gpu_);
    }

    void shift_viewport(Offset offset) {
        scene_.set_viewport_offset(offset);
        if (const Texture depth = scene_.depth_buffer()) depth.set_viewport_offset(offset);
    }

    void apply(CommandList& list, const Texture& output) {
        if (auto* ssaa = std::get_if<Ssaa>(&stage_)) {
            ssaa->apply(list, scene_, output);
        } else if (auto* smaa = std::get_if<Smaa>(&stage_)) {
            smaa->apply(list, scene_, output);
        } else if (auto* temporal = std::get_if<detail::TemporalStage>(&stage_)) {
            hints.inputs.color = scene_;
            hints.inputs.sharpness = active_ == AA::upscale ? sharpness : 0;
            hints.inputs.reset = std::exchange(needs_reset, false);
            temporal->apply(list, hints, output, custom_upscaler.get());
        } else {
            list.resolve(scene_, output);
        }
    }

    Device* gpu_;
    AA asked_ = AA::none;
    AA active_ = AA::none;
    std::variant<std::monostate, Ssaa, Smaa, detail::TemporalStage> stage_;
    Texture scene_;
    Texture output_;
    Offset jitter_;
    std::uint64_t frame_ = 0;
};

Antialiaser::Antialiaser(Device& gpu, AA mode) : state_(std::make_unique<State>(gpu, mode)) {}
Antialiaser::Antialiaser(Antialiaser&& other) noexcept = default;
Antialiaser& Antialiaser::operator=(Antialiaser&& other) noexcept = default;
Antialiaser::~Antialiaser() = default;

void Antialiaser::set_mode(AA mode) { state_->mode = mode; }
AA Antialiaser::mode() const { return state_->mode; }
Size Antialiaser::scene_size(Size output) const { return state_->scene_size(output); }

void Antialiaser::set_upscale_ratio(float ratio) {
    check_range("The upscale ratio, which is output size over scene size,", ratio, 1, 3);
    state_->ratio = ratio;
}
float Antialiaser::upscale_ratio() const { return state_->ratio; }

void Antialiaser::set_sharpness(float sharpness) {
    check_range("The sharpness", sharpness, 0, 1);
    state_->sharpness = sharpness;
}
float Antialiaser::sharpness() const { return state_->sharpness; }

void Antialiaser::set_upscaler(std::unique_ptr<Upscaler> upscaler) {
    state_->custom_upscaler = std::move(upscaler);
    reset();
}

Texture Antialiaser::begin(const Texture& output) { return state_->begin(output); }

void Antialiaser::set_camera(const Matrix& view_projection) {
    state_->hints.camera = view_projection;
}
void Antialiaser::set_depth(const Texture& depth) { state_->hints.inputs.depth = depth; }
void Antialiaser::set_motion(const Texture& motion) { state_->hints.inputs.motion = motion; }
void Antialiaser::set_reactive(const Texture& reactive) {
    state_->hints.inputs.reactive = reactive;
}
void Antialiaser::set_exposure(float exposure) { state_->hints.inputs.exposure = exposure; }
void Antialiaser::reset() { state_->needs_reset = true; }
Offset Antialiaser::jitter() const { return state_->hints.inputs.jitter; }

Matrix Antialiaser::take_over_jitter(const Matrix& projection) {
    return state_->take_over_jitter(projection);
}

// Accumulation averages over the pixel itself, so textures need less filtering than even the
// output's size would give them.
float Antialiaser::mip_bias() const {
    return is_temporal(state_->mode) ? -0.5f - std::log2(state_->scale_down()) : 0;
}

void Antialiaser::finish(CommandList& list) { state_->finish(list); }

}  // namespace sky
