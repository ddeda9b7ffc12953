#pragma once

#include <skyblue/device.h>

#include <map>
#include <mutex>

#include "backend/objects.h"

namespace sky::backend {

/// Brings the messages of Microsoft's debug layer to the log. Thread-safe.
class DebugLayer : public Opaque {
public:
    /// Logs what the layer has said since the last call. An id that keeps coming is cut short.
    void drain() noexcept;

protected:
    struct Message {
        bool is_error = false;
        std::uint32_t id = 0;
        std::string text;
    };

    explicit DebugLayer(Api api) : api_(api) {}

    /// Empties the layer's queue.
    virtual std::vector<Message> take_messages() = 0;
    /// As `drain`, but in full: a list of live objects has one id for all of a kind.
    void drain_all() noexcept;

private:
    void log_messages(std::uint32_t most_of_one_id) noexcept;

    Api api_;
    std::mutex mutex_;
    std::map<std::uint32_t, std::uint64_t> times_seen_;
};

/// Says how to install the debug layer.
void log_missing_debug_layer(Api api);

/// The options, without the break if no debugger would catch it: it would end the process.
DebugOptions usable_here(DebugOptions options);

}  // namespace sky::backend
