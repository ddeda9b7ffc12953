#pragma once

#include <skyblue/path.h>

#include <memory>
#include <vector>

namespace sky::shader {

/// Notices when files change. Both functions are safe on any thread.
class Watcher {
public:
    Watcher();
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    /// Starts from the file as it is now. It need not exist yet. Watching it again does nothing.
    void watch(const Path& file);

    /// The files that changed since the last call, spelt as `watch` was given them. A file counts
    /// once it exists and has been still for a tenth of a second, so one save is one change.
    /// With nothing to report this is one atomic load.
    [[nodiscard]] std::vector<Path> take_changed();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace sky::shader
