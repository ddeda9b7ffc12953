#include <skyblue/log.h>

#include <cstdio>
#include <mutex>
#include <utility>

#include "base/text.h"

namespace sky {
namespace {

struct Log {
    std::recursive_mutex mutex;  // A sink may call back into the library.
    LogSink sink;
};

Log& the_log() {
    // Never destroyed: a static Device may log as it goes.
    static Log* const instance = new Log;
    return *instance;
}

const char* prefix(Severity severity) {
    switch (severity) {
        case Severity::warning: return "skyblue: warning: ";
        case Severity::error: return "skyblue: error: ";
        default: return "skyblue: ";
    }
}

}  // namespace

LogSink set_log_sink(LogSink sink) {
    const std::scoped_lock lock(the_log().mutex);
    return std::exchange(the_log().sink, std::move(sink));
}

void log(Severity severity, std::string_view message) {
    const std::scoped_lock lock(the_log().mutex);
    if (the_log().sink) {
        the_log().sink(severity, message);
    } else {
        std::fputs(concat(prefix(severity), message, "\n").c_str(), stderr);
        std::fflush(stderr);
    }
}

}  // namespace sky
