#include "gpu/reloader.h"

#include <skyblue/log.h>

#include <algorithm>

#include "base/text.h"
#include "shader/watcher.h"

namespace sky::detail {

Reloader::Reloader(bool enabled)
    : watcher_(enabled ? std::make_unique<shader::Watcher>() : nullptr) {}

Reloader::~Reloader() = default;

void Reloader::add(std::weak_ptr<void> owner, std::vector<Path> files, Reload reload) {
    if (!watcher_ || files.empty()) return;
    for (const Path& file : files) watcher_->watch(file);
    const std::scoped_lock lock(mutex_);
    if (entries_.size() == entries_.capacity()) {
        std::erase_if(entries_, [](const auto& entry) { return entry->owner.expired(); });
        entries_.reserve(entries_.size() * 2);
    }
    entries_.push_back(
        std::make_shared<Entry>(Entry{std::move(owner), std::move(files), std::move(reload)}));
}

void Reloader::poll() {
    if (!watcher_) return;
    const std::vector<Path> changed = watcher_->take_changed();
    if (changed.empty()) return;
    std::vector<std::shared_ptr<Entry>> entries;
    {
        const std::scoped_lock lock(mutex_);
        entries = entries_;
    }
    for (const std::shared_ptr<Entry>& entry : entries) {
        if (std::ranges::find_first_of(entry->files, changed, {}, &Path::utf8, &Path::utf8) !=
            entry->files.end())
            run(*entry);
    }
}

void Reloader::run(Entry& entry) {
    const std::shared_ptr<void> alive = entry.owner.lock();
    if (!alive) return;
    try {
        entry.files = entry.reload();
        for (const Path& file : entry.files) watcher_->watch(file);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::device_lost || error.code() == ErrorCode::device_hung) throw;
        report(error);
    }
}

void Reloader::report(const Error& error) {
    log(Severity::error, concat(error.what(), "\nThe last good version stays in use."));
}

void Reloader::clear() noexcept {
    const std::scoped_lock lock(mutex_);
    entries_.clear();
}

}  // namespace sky::detail
