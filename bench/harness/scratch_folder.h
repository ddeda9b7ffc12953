#pragma once

#include <skyblue/path.h>

#include <string_view>

namespace bench {

/// A new folder that goes with this object. Skyblue keeps its shader cache in it, so that
/// benchmarks neither find the user's entries nor add to them.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] sky::Path file(std::string_view name) const;
    void empty_shader_cache() const;

private:
    sky::Path folder_;
};

}  // namespace bench
