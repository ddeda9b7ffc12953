#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shader/program.h"

namespace sky::shader {

/// A function that the source defines.
struct Function {
    std::string name;
    std::optional<Stage> stage;  ///< If an attribute such as `numthreads` tells.
    bool called = false;         ///< Another function mentions it.
    bool gives_color = false;    ///< SV_Target is in its signature, or in a struct there.
};

/// The top level of a source.
struct Outline {
    std::vector<Function> functions;
    std::vector<std::string> globals;  ///< The names that a program could bind, sorted.
    std::vector<std::string> arrays;   ///< Those of them that are arrays.
    /// The cbuffers that ask for each register: "b0" gives "Camera", "Light".
    std::map<std::string, std::vector<std::string>> cbuffers_by_register;
};

/// Reads preprocessed HLSL. Any text is safe: errors in it are the compiler's to report.
Outline outline_of(std::string_view hlsl);

}  // namespace sky::shader
