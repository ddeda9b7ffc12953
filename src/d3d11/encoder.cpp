#include "d3d11/encoder.h"

#include <cstring>

#include "platform/unicode.h"

namespace sky::d3d11 {

void Encoder::replay(const backend::Stream& stream) {
    stream_ = &stream;
    counters = {};
    const bool timed = stream.timestamps > 0;
    clock_.reserve(timed ? 1 : 0);
    timestamps_.reserve(stream.timestamps);
    occlusion_.reserve(stream.probes);
    statistics_.reserve(stream.probes);
    flush_uploads();

    if (timed) clock_.begin(0);
    try {
        for (const backend::Command& command : stream.commands) {
            std::visit([this](const auto& each) { encode(each); }, command);
        }
    } catch (...) {
        clear_state();
        throw;
    }
    if (timed) clock_.end(0);
    clear_state();
}

void Encoder::flush_uploads() {
    for (const backend::BufferRange& written : stream_->uploads) {
        const Resource& block = native(written.buffer);
        if (!block.resource) continue;
        D3D11_MAPPED_SUBRESOURCE mapped{};
        device_.check(context_->Map(block.resource.Get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped),
                      "Map", "upload memory");
        std::memcpy(mapped.pData, block.memory.get(), written.size);
        context_->Unmap(block.resource.Get(), 0);
    }
}

void Encoder::clear_state() {
    context_->ClearState();
    bound_ = {};
}

void Encoder::encode(const backend::BeginScope& scope) {
    if (auto* annotation = device_.annotation())
        annotation->BeginEvent(platform::to_wide(scope.name).c_str());
}

void Encoder::encode(const backend::EndScope& /*scope*/) {
    if (auto* annotation = device_.annotation()) annotation->EndEvent();
}

void Encoder::encode(const backend::Timestamp& timestamp) { timestamps_.end(timestamp.index); }

void Encoder::encode(const backend::BeginProbe& probe) {
    occlusion_.begin(probe.index);
    statistics_.begin(probe.index);
}

void Encoder::encode(const backend::EndProbe& probe) {
    statistics_.end(probe.index);
    occlusion_.end(probe.index);
}

void Encoder::encode(const backend::Native& commands) {
    clear_state();
    (*commands.record)(static_cast<ID3D11DeviceContext*>(context_));
    clear_state();
}

void Encoder::read_timestamps(std::span<double> seconds) {
    const auto clock = clock_.read<D3D11_QUERY_DATA_TIMESTAMP_DISJOINT>(0);
    const auto origin = timestamps_.read<UINT64>(0);
    for (std::size_t i = 0; i < seconds.size(); ++i) {
        const auto ticks =
            static_cast<double>(static_cast<INT64>(timestamps_.read<UINT64>(i) - origin));
        seconds[i] = clock.Disjoint != FALSE || clock.Frequency == 0
                         ? 0
                         : ticks / static_cast<double>(clock.Frequency);
    }
}

void Encoder::read_probes(std::span<backend::ProbeResult> results) {
    for (std::size_t i = 0; i < results.size(); ++i) {
        results[i] = {statistics_.read<D3D11_QUERY_DATA_PIPELINE_STATISTICS>(i).IAPrimitives,
                      occlusion_.read<UINT64>(i)};
    }
}

}  // namespace sky::d3d11
