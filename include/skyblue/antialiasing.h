#pragma once

#include <skyblue/device.h>
#include <skyblue/upscaler.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace sky {

/// A way to smooth edges.
enum class AA : std::uint8_t { none, msaa2, msaa4, msaa8, ssaa, smaa, taa, upscale };

/// Every mode, for a menu.
inline constexpr std::array antialiasing_modes{AA::none, AA::msaa2, AA::msaa4, AA::msaa8,
                                               AA::ssaa, AA::smaa,  AA::taa,   AA::upscale};

/// The mode as `--aa` spells it.
std::string_view to_string(AA mode);

/// The mode of that name, if there is one.
std::optional<AA> parse_antialiasing(std::string_view name);

/// Applies any mode to a scene: `begin`, draw to the target that it returns, then `finish`.
/// A Frame has one built in.
///
/// `taa` and `upscale` need nothing more: passes on that target are jittered through their
/// viewport. They stay sharper in motion once they know the camera, and any object's own motion.
/// The calls that tell them go between `begin` and `finish`, count for that frame, and are
/// harmless in every other mode.
class Antialiaser {
public:
    /// `gpu` must outlive it.
    explicit Antialiaser(Device& gpu, AA mode = AA::none);
    Antialiaser(Antialiaser&& other) noexcept;
    Antialiaser& operator=(Antialiaser&& other) noexcept;
    ~Antialiaser();

    /// Takes effect at the next `begin`. An unsupported sample count steps down and says so.
    void set_mode(AA mode);
    [[nodiscard]] AA mode() const;

    /// The size that a scene is drawn at, for an output of this size.
    [[nodiscard]] Size scene_size(Size output) const;

    /// Output size over scene size for `upscale`, from 1 to 3. Usual are 1.3, 1.5 (at first), 1.7
    /// and 2. Takes effect at the next `begin`.
    void set_upscale_ratio(float ratio);
    [[nodiscard]] float upscale_ratio() const;

    /// How much `upscale` sharpens its result, from 0 to 1. At first 0.3.
    void set_sharpness(float sharpness);
    [[nodiscard]] float sharpness() const;

    /// Replaces the library's upscaler in `taa` and `upscale`; null brings it back. Yours always
    /// gets motion vectors, and an `rgba16_float` output that is writable and a target.
    void set_upscaler(std::unique_ptr<Upscaler> upscaler);

    /// Starts a frame, and returns the target for its scene. With `AA::none` that is `output`.
    Texture begin(const Texture& output);

    /// Gives the camera, without jitter. Motion then follows from it and the scene's depth.
    void set_camera(const Matrix& view_projection);

    /// Gives the depth of a scene that was drawn to a target of your own. Otherwise it is the
    /// `depth_buffer()` of what `begin` returned.
    void set_depth(const Texture& depth);

    /// Gives motion vectors, as UpscaleInputs defines them. Where they are `no_motion`, the
    /// camera's count.
    void set_motion(const Texture& motion);

    /// Gives a reactive mask, as UpscaleInputs defines it.
    void set_reactive(const Texture& reactive);

    /// Gives the exposure of a scene that is not tone mapped yet. Otherwise it is 1.
    void set_exposure(float exposure);

    /// Forgets earlier frames: call it on a cut. A resize or a change of mode does so too.
    void reset();

    /// How far this frame's picture is moved, in pixels of the scene. Zero in modes with no jitter.
    [[nodiscard]] Offset jitter() const;

    /// For a scene that is drawn to targets of your own, such as an HDR one: returns a projection,
    /// or view-projection, with this frame's jitter. Later passes get none through the viewport.
    template <Matrix4 Other>
    [[nodiscard]] Other jittered(const Other& projection) {
        return std::bit_cast<Other>(take_over_jitter(projection));
    }

    /// What to add to the mip level (Sampler::lod_bias), so that textures keep the detail that the
    /// output can show. It changes only with the mode and the ratio.
    [[nodiscard]] float mip_bias() const;

    /// Records the passes that turn the scene into the output.
    void finish(CommandList& list);

private:
    Matrix take_over_jitter(const Matrix& projection);

    class State;
    std::unique_ptr<State> state_;
};

}  // namespace sky
