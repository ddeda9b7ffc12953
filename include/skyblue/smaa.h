#pragma once

#include <skyblue/device.h>

#include <memory>

namespace sky {

/// SMAA 1x (Jimenez, Echevarria, Sousa and Gutierrez, 2012): finds the stairs in a finished
/// picture, and blends them into the slopes that they stand for.
class Smaa {
public:
    /// `gpu` must outlive it.
    explicit Smaa(Device& gpu);
    Smaa(Smaa&& other) noexcept;
    Smaa& operator=(Smaa&& other) noexcept;
    ~Smaa();

    /// Records its three passes. `target` is another texture of the size of `source`.
    void apply(CommandList& list, const Texture& source, const Texture& target);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace sky
