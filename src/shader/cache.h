#pragma once

#include <skyblue/path.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shader/program.h"
#include "shader/sources.h"

namespace sky::shader {

/// Compiled programs on disk, one file each. Threads and processes may share a folder. A cache
/// that cannot be read or written is only slower.
class Cache {
public:
    static constexpr std::uint64_t default_limit = std::uint64_t{256} << 20;

    /// An empty folder turns it off. Past `limit` bytes the entries unused for longest go.
    explicit Cache(Path folder, std::uint64_t limit = default_limit);

    /// The one that SKYBLUE_SHADER_CACHE names, or else the user's.
    static Cache from_environment();

    /// None unless the entry is whole and all its dependencies are as they were.
    [[nodiscard]] std::optional<Program> load(std::uint64_t key) const;
    void store(std::uint64_t key, const Program& program,
               const std::vector<Dependency>& dependencies) const;

private:
    [[nodiscard]] Path entry_path(std::uint64_t key) const;
    void trim() const;

    Path folder_;
    std::uint64_t limit_;
};

}  // namespace sky::shader
