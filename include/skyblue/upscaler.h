#pragma once

#include <skyblue/device.h>
#include <skyblue/matrix.h>

#include <array>
#include <cstdint>
#include <memory>

namespace sky {

/// The jitter of a frame, under half a pixel each way. `ratio` is output size over scene size.
[[nodiscard]] Offset jitter_offset(std::uint64_t frame, float ratio = 1);

/// A projection, or view-projection, that moves the picture by `jitter` on a target of that size.
[[nodiscard]] Matrix jitter_projection(const Matrix& projection, Offset jitter, Size target);

/// The same in the type that was given.
template <Matrix4 Other>
[[nodiscard]] Other jitter_projection(const Other& projection, Offset jitter, Size target) {
    return std::bit_cast<Other>(jitter_projection(Matrix(projection), jitter, target));
}

/// One frame, as a temporal upscaler needs it. All textures have the size of `color`.
struct UpscaleInputs {
    Texture color{};  ///< The jittered scene, in linear light.
    Texture depth{};  ///< Its depth buffer. Empty if it has none.
    /// Red and green: where each pixel's surface was a frame ago minus where it is now, without
    /// jitter, in texture coordinates (1 is the whole picture; right and down are positive).
    /// Empty means that no motion is known.
    Texture motion{};
    /// Red: from 0 to 1, how little of a pixel's history to keep. For particles, reflections and
    /// whatever else changes without motion vectors. Empty means 0.
    Texture reactive{};
    /// The first column and row that hold the scene: 1 if an offset viewport left 0 undrawn.
    std::array<std::uint32_t, 2> first_drawn{};
    Offset jitter{};              ///< How far the picture was moved, in pixels of `color`.
    float exposure = 1;           ///< What brings `color` to about 1 for white.
    float sharpness = 0;          ///< From 0, none, to 1.
    bool reversed_depth = false;  ///< Greater depth is nearer.
    bool reset = false;           ///< Nothing of earlier frames may show: after a cut, say.
};

/// Accumulates jittered frames into a picture of the same or a larger size. Derive from it to
/// plug in a vendor's SDK, with the Direct3D objects that native.h hands out.
class Upscaler {
public:
    Upscaler() = default;
    Upscaler(const Upscaler&) = delete;
    Upscaler& operator=(const Upscaler&) = delete;
    virtual ~Upscaler() = default;

    /// Records one frame's work, which fills all of `output`.
    virtual void upscale(CommandList& list, const UpscaleInputs& inputs, const Texture& output) = 0;
};

/// Skyblue's own upscaler. With an output as large as the scene it is TAA. The output is any
/// colour target, and a change of either size resets the history. A still picture settles for good
/// if the jitter repeats within 32 frames.
class TemporalUpscaler final : public Upscaler {
public:
    /// `gpu` must outlive it.
    explicit TemporalUpscaler(Device& gpu);
    ~TemporalUpscaler() override;

    /// Blends the frame into the history, and writes the result to `output`.
    void upscale(CommandList& list, const UpscaleInputs& inputs, const Texture& output) override;

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Clear motion vectors to this, and draw only what moves by itself: CameraMotion fills the rest.
inline constexpr Color no_motion{1024, 1024, 0, 0};

/// Makes motion vectors, as UpscaleInputs defines them, from depth and the camera.
class CameraMotion {
public:
    /// `gpu` must outlive it.
    explicit CameraMotion(Device& gpu) noexcept : gpu_(&gpu) {}

    /// What the vectors are made from.
    struct Inputs {
        Size size{};                        ///< Of the scene, and of the textures here.
        Texture depth{};                    ///< Empty puts everything at depth 1.
        Texture object_motion{};            ///< Comes first, where it is not `no_motion`.
        Matrix view_projection{};           ///< Without jitter.
        Matrix previous_view_projection{};  ///< The same, a frame ago.
        Offset jitter{};                    ///< What `depth` was drawn with.
    };

    /// Records the pass, and returns its `rg16_float` texture, which the next call overwrites.
    Texture apply(CommandList& list, const Inputs& inputs);

private:
    Device* gpu_;
    Pipeline pipeline_;
    Texture zero_;
    Texture motion_;
};

}  // namespace sky
