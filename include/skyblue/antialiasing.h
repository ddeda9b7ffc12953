#pragma once

#include <skyblue/device.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace sky {

/// A way to smooth edges.
enum class AA : std::uint8_t { none, msaa2, msaa4, msaa8, ssaa, smaa, taa, upscale };

/// The mode as `--aa` spells it.
std::string_view to_string(AA mode);

/// The mode of that name, if there is one.
std::optional<AA> parse_antialiasing(std::string_view name);

/// Applies any mode to a scene: `begin`, draw to the target that it returns, then `finish`.
/// A Frame has one built in.
class Antialiaser {
public:
    explicit Antialiaser(Device& gpu, AA mode = AA::none);
    Antialiaser(Antialiaser&& other) noexcept;
    Antialiaser& operator=(Antialiaser&& other) noexcept;
    ~Antialiaser();

    /// Takes effect at the next `begin`. An unsupported sample count steps down and says so.
    void set_mode(AA mode);
    [[nodiscard]] AA mode() const;

    /// The size that a scene is drawn at, for an output of this size.
    [[nodiscard]] Size scene_size(Size output) const;

    /// Starts a frame, and returns the target for its scene. With `AA::none` that is `output`.
    Texture begin(const Texture& output);

    /// Records the passes that turn the scene into the output.
    void finish(CommandList& list);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace sky
