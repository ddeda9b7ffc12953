#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace sky {

/// The function that each stage starts in. An empty name finds a usual one, in any letter case
/// and with or without underscores: `vs`, `vs_main`, `main_vs` or `vertex_main`, and likewise for
/// `hs`, `ds`, `gs`, `ps` and `cs`. A lone `main` with `numthreads` is a compute shader.
/// Once any entry is named, only the named stages are used.
struct Entries {
    std::string vertex{};
    std::string hull{};
    std::string domain{};
    std::string geometry{};
    std::string pixel{};
    std::string compute{};
};

/// A preprocessor macro.
struct Define {
    std::string name;
    std::string value = "1";
};

/// All stages of a shader, compiled at build time by `skyblue_add_shaders()` in CMake.
struct CompiledShader {
    std::span<const unsigned char> bytes;
};

/// DXBC from fxc or D3DCompile, one blob a stage, with its reflection data left in.
using Bytecode = std::vector<std::span<const std::byte>>;

}  // namespace sky
