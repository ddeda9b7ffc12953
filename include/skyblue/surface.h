#pragma once

#include <skyblue/adapter.h>
#include <skyblue/device.h>
#include <skyblue/window.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

namespace sky {

/// What the values that shaders write to a surface mean.
enum class ColorSpace : std::uint8_t {
    srgb,   ///< Linear light, encoded to 8-bit sRGB as it is stored.
    unorm,  ///< 8 bits that reach the screen as they are.
    scrgb,  ///< Linear light in 16-bit floats, where 1 is 80 nits.
    hdr10,  ///< 10 bits that the shader has encoded with the PQ curve, in Rec. 2020 primaries.
};

/// Describes a surface.
struct SurfaceDesc {
    bool vsync = true;  ///< Off, frames tear where the system can.
    /// An HDR space falls back to `srgb`, and says so, if the window's monitor is not in HDR.
    ColorSpace color_space = ColorSpace::srgb;
    std::uint32_t buffers = 3;  ///< 2 or 3.
    std::uint32_t latency = 2;  ///< The frames that may wait to be shown, from 1 to 4.
};

/// The pictures of one window: a flip-model swap chain that follows the window's size, and comes
/// back after Device::recover. A device may have several. Destroy it before its window and device.
class Surface {
public:
    /// On a window of Skyblue's. On an offscreen one its target is a plain texture.
    Surface(Device& gpu, const Window& window, const SurfaceDesc& desc = {});
    /// On the HWND of another toolkit.
    Surface(Device& gpu, void* window, const SurfaceDesc& desc = {});
    Surface(Surface&& other) noexcept;
    Surface& operator=(Surface&& other) noexcept;
    ~Surface();

    /// False while nobody could see a picture: the window is minimised, empty or occluded.
    [[nodiscard]] bool visible();

    /// Waits until the system can take another frame, but gives up and returns false if this thread
    /// gets a window message first. Optional: call it before reading input, for the least latency.
    bool wait_for_frame_or_message();

    /// The target of the next picture, at the window's size. Its old content is undefined, and
    /// shaders cannot read it.
    [[nodiscard]] const Texture& acquire();

    /// Shows what the lists submitted since `acquire` have drawn.
    void present();

    /// Keeps the size of the buffers, which the system then stretches: for the length of a drag.
    void hold_size(bool hold) noexcept;

    /// Switches vsync, from the next `present` on.
    void set_vsync(bool on) noexcept;
    [[nodiscard]] bool vsync() const noexcept;
    /// The space in use, which may differ from the one asked for.
    [[nodiscard]] ColorSpace color_space() const noexcept;

    /// Takes over a monitor of the device's adapter, in one of its `modes`, from the next
    /// `acquire` on. If the system declines, that is logged and the window stays as it is.
    void enter_exclusive(const Output& output, const DisplayMode& mode);
    void leave_exclusive();
    /// The system also ends it, when the window loses the focus.
    [[nodiscard]] bool exclusive() const;

private:
    friend void present(std::span<Surface* const> surfaces);
    class State;
    std::unique_ptr<State> state_;
};

/// Presents each of these surfaces that was acquired, with one wait for vsync between them all.
void present(std::span<Surface* const> surfaces);
inline void present(std::initializer_list<Surface*> surfaces) {
    present(std::span(surfaces.begin(), surfaces.size()));
}

}  // namespace sky
