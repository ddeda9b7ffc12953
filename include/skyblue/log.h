#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace sky {

/// How much a log message matters.
enum class Severity : std::uint8_t { info, warning, error };

/// Receives log messages, one at a time, from any thread.
using LogSink = std::function<void(Severity, std::string_view message)>;

/// Replaces the sink and returns the one before. An empty sink, the default, writes to stderr.
LogSink set_log_sink(LogSink sink);

/// Sends a UTF-8 message to the sink.
void log(Severity severity, std::string_view message);

}  // namespace sky
