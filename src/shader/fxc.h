#pragma once

#include <skyblue/shader.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shader/messages.h"
#include "shader/program.h"
#include "shader/sources.h"

// Microsoft's compiler, d3dcompiler_47.dll.
namespace sky::shader {

enum class Model : std::uint8_t { sm5_0, sm5_1 };

/// What every run of the compiler on one shader is given.
struct Job {
    Sources& sources;
    std::span<const Define> defines;
    std::span<const Path> include_folders;
};

/// What one run gave.
struct Outcome {
    bool succeeded = false;
    std::vector<std::byte> bytes{};
    std::vector<Message> messages{};
};

Outcome preprocess(const Job& job);
Outcome compile_stage(const Job& job, Stage stage, const std::string& entry, Model model);

/// Differs between builds of the compiler, and between the flags that it is given.
std::uint64_t compiler_identity();

}  // namespace sky::shader
