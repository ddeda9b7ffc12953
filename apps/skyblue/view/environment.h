#pragma once

#include <skyblue/device.h>

#include "scene/lighting.h"

namespace viewer {

/// The world around a scene: a backdrop, and the light that comes from it.
class Environment {
public:
    /// The built-in sky.
    explicit Environment(sky::Device& gpu);
    /// An equirectangular panorama. Errors call it `name`.
    Environment(sky::Device& gpu, const sky::Image& panorama, const std::string& name);

    [[nodiscard]] const Lighting& lighting() const { return lighting_; }
    /// Draws the backdrop with three vertices, wherever the depth is still 0.
    [[nodiscard]] const sky::Material& backdrop() const { return backdrop_; }
    /// The backdrop's mip level for pixels that are so many radians apart.
    [[nodiscard]] float backdrop_level(float pixel_angle) const;

    /// A cube whose levels mirror the light ever more roughly. The first call records the passes
    /// that fill it.
    const sky::Texture& reflections(sky::CommandList& list);

    /// The cube is the GPU's own work, so a lost device takes it along.
    void on_device_restored() { filled_ = false; }

private:
    void create_resources(sky::Device& gpu);
    void fill_reflections(sky::CommandList& list) const;

    sky::Texture panorama_;
    Lighting lighting_;
    sky::Material backdrop_;
    sky::Material prefilter_;
    sky::Texture reflections_;
    bool filled_ = false;
};

}  // namespace viewer
