#pragma once

#include "model/shaders.h"

namespace model {

/// What a program did.
struct Outcome {
    std::string failure;  ///< The first wrong read or error, with its step. Empty if there is none.
    std::string steps;    ///< One a line.
    std::size_t words_compared = 0;
};

/// Makes the random program of a seed, runs it on the device, and compares all that it reads with
/// the model. Several may run at once. It paces frames only if `paces_frames`.
Outcome run_program(sky::Device& gpu, const Shaders& shaders, std::uint32_t seed,
                    bool paces_frames);

}  // namespace model
