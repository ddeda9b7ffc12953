#pragma once

#include <set>

#include "gpu/pipelines/program.h"

namespace sky::detail {

/// Shares equal programs, and knows every name that a shader of the device declares. Thread-safe.
class ProgramCache {
public:
    explicit ProgramCache(DeviceState& device) : device_(device) {}

    std::shared_ptr<Program> find(shader::Program code, const PipelineDesc& desc);

    /// One of the library's own pipelines, made on first use. `desc` must be the same each time.
    Pipeline builtin(CompiledShader shader, const PipelineDesc& desc = {});
    void drop_builtins() noexcept;

    /// Checks a name that a pass or dispatch has set and `program` does not declare. Another shader
    /// may declare it. If none does, a near miss is an error and anything else a warning, once.
    void check_stray_name(const Program& program, std::string_view name);

private:
    DeviceState& device_;
    std::recursive_mutex mutex_;
    std::multimap<std::uint64_t, std::weak_ptr<Program>> programs_;
    std::map<const void*, Pipeline> builtins_;
    std::set<std::string, std::less<>> names_;
};

}  // namespace sky::detail
