#pragma once

#include <skyblue/shader.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shader/program.h"

// Each function is safe on any thread, and checks that the stages link.
namespace sky::shader {

struct Options {
    std::string name{};  ///< For messages. Empty takes the file's name.
    Entries entries{};
    std::vector<Define> defines{};
    std::vector<Path> include_folders{};
    /// If set, a failed compile leaves here every path that it read or sought: the ones to watch.
    std::vector<Path>* paths_on_failure = nullptr;
};

/// Compiles for shader model 5.0, which both APIs run, or for 5.1 if the source needs it.
/// Goes through the disk cache.
Program compile_file(const Path& file, const Options& options);
Program compile_text(std::string_view hlsl, const Options& options);

/// Reflects and links stages that are compiled already.
Program link(const Bytecode& stages, std::string_view name);

/// The form that the cache stores and `skyblue_add_shaders()` embeds.
std::vector<unsigned char> serialize(const Program& program);
Program deserialize(std::span<const unsigned char> bytes);

}  // namespace sky::shader
