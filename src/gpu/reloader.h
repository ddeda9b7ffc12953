#pragma once

#include <skyblue/error.h>
#include <skyblue/path.h>

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace sky::shader {
class Watcher;
}

namespace sky::detail {

/// Reloads objects between frames when their files change.
class Reloader {
public:
    /// Reloads the owner, and returns the files that it is made of now. If it throws an Error,
    /// that is logged and the owner stays as it was. It must not keep the owner alive.
    using Reload = std::function<std::vector<Path>()>;

    explicit Reloader(bool enabled);
    Reloader(const Reloader&) = delete;
    Reloader& operator=(const Reloader&) = delete;
    ~Reloader();

    /// Safe on any thread.
    void add(std::weak_ptr<void> owner, std::vector<Path> files, Reload reload);
    void poll();
    void clear() noexcept;
    /// Logs why a reload failed.
    static void report(const Error& error);

private:
    struct Entry {
        std::weak_ptr<void> owner;
        std::vector<Path> files;
        Reload reload;
    };

    void run(Entry& entry);

    std::unique_ptr<shader::Watcher> watcher_;  ///< Null if reloading is off.
    std::mutex mutex_;
    std::vector<std::shared_ptr<Entry>> entries_;
};

}  // namespace sky::detail
