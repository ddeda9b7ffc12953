#include "gpu/profiler.h"

#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "platform/unicode.h"

namespace sky::detail {
namespace {

constexpr std::size_t frames_kept = 1000;
// A program with no frames would otherwise gather events without end.
constexpr std::size_t most_events_in_a_frame = 100'000;

std::string json_string(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char letter : platform::from_local_text(text)) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20 || letter == '"' || letter == '\\') {
            quoted += concat("\\u00", hex.substr(code >> 4U, 1), hex.substr(code & 0xfU, 1));
        } else {
            quoted += letter;
        }
    }
    return quoted + "\"";
}

std::string microseconds(double seconds) {
    const long long nanoseconds = std::llround(std::max(seconds, 0.0) * 1e9);
    return concat(nanoseconds / 1000, ".", concat(1000 + nanoseconds % 1000).substr(1));
}

std::string trace_event(std::string_view name, int track, double begin, double seconds) {
    return concat(",\n{\"ph\":\"X\",\"pid\":1,\"tid\":", track, ",\"name\":", json_string(name),
                  ",\"ts\":", microseconds(begin), ",\"dur\":", microseconds(seconds), "}");
}

}  // namespace

void Profiler::add(std::uint64_t frame, Queue queue, double submitted_at,
                   std::span<const Scope> scopes, std::span<const double> gpu) {
    const std::scoped_lock lock(mutex_);
    frames_.resize(frames_kept);
    FrameEvents& kept = frames_[frame % frames_kept];
    if (std::exchange(kept.frame, frame) != frame || kept.events.size() > most_events_in_a_frame)
        kept.events.clear();

    // The two clocks are not calibrated, so a list is drawn from the earliest that it could have
    // run.
    double& busy_until = queue_busy_until_.at(static_cast<std::size_t>(queue));
    const double start = std::max(submitted_at, busy_until);
    for (std::size_t i = 0; i < scopes.size(); ++i) {
        const Scope& scope = scopes[i];
        const double gpu_seconds = std::max(0.0, gpu[2 * i + 1] - gpu[2 * i]);
        kept.events.push_back(
            {{std::string(scope.name), scope.depth, scope.cpu_end - scope.cpu_begin, gpu_seconds},
             queue,
             scope.cpu_begin,
             start + gpu[2 * i]});
        busy_until = std::max(busy_until, start + gpu[2 * i + 1]);
    }
}

std::vector<ScopeTime> Profiler::newest_frame() const {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t unfinished = unfinished_frame_;
    std::vector<ScopeTime> times;
    if (frames_.empty() || unfinished == 0) return times;
    const FrameEvents& newest = frames_[(unfinished - 1) % frames_kept];
    if (newest.frame != unfinished - 1) return times;
    for (const Event& event : newest.events) times.push_back(event.time);
    return times;
}

void Profiler::save_trace(const Path& file) const {
    std::string json =
        R"({"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"Skyblue"}})";
    int track = 0;
    for (const char* name : {"CPU", "GPU direct", "GPU compute"}) {
        json += concat(",\n", R"({"ph":"M","pid":1,"tid":)", track++,
                       R"(,"name":"thread_name","args":{"name":")", name, "\"}}");
    }
    const std::scoped_lock lock(mutex_);
    for (const FrameEvents& frame : frames_) {
        for (const Event& event : frame.events) {
            json += trace_event(event.time.name, 0, event.cpu_begin, event.time.cpu_seconds);
            json += trace_event(event.time.name, 1 + static_cast<int>(event.queue), event.gpu_begin,
                                event.time.gpu_seconds);
        }
    }
    json += "]}\n";
    write_file(file, std::as_bytes(std::span(json)));
}

}  // namespace sky::detail
