#pragma once

#include "gpu/recording/binder.h"

namespace sky::detail {

/// Turns draws into batches, in the order given. Per-object data goes straight to upload memory.
class Batcher {
public:
    /// Where the objects of a draw go.
    struct Room {
        std::byte* data = nullptr;
        std::uint32_t count = 0;
    };

    explicit Batcher(Journal& journal) : journal_(journal) {}

    void reset() noexcept;

    /// Starts a draw with room for at least `least` objects, and 16 bytes to spare after them.
    /// `close` then says how many there were.
    Room open(const Bound& state, const backend::Geometry* geometry, const DrawArguments& range,
              std::uint32_t least = 1) {
        if (state.path == ObjectPath::none) {
            add(state, geometry, nullptr, range);
            return {nullptr, 1};
        }
        if (window_.path != state.path || window_.stride != state.object_stride ||
            window_.capacity - window_.count < least) {
            open_window(state, least);
        }
        add(state, geometry, window_.objects, range).first_instance = window_.count;
        return {window_.data + std::size_t{window_.count} * window_.stride,
                window_.capacity - window_.count};
    }

    void close(std::uint32_t count) {
        draws_.back().instances = count;
        if (journal_.stream.batches.back().objects != nullptr) window_.count += count;
        journal_.counters.objects += count;
    }

    /// Adds a batch whose arguments lie elsewhere.
    void add(const backend::Batch& batch);
    /// Later draws start a new batch.
    void cut() { last_ = nullptr; }
    /// Completes the stream, and makes long batches indirect. If memory for that runs out, the
    /// stream is complete all the same.
    void finish();

private:
    /// Upload memory that takes objects of one stride.
    struct Window {
        ObjectPath path = ObjectPath::none;
        std::uint32_t stride = 0;
        std::uint32_t count = 0;
        std::uint32_t capacity = 0;
        std::byte* data = nullptr;
        backend::Objects* objects = nullptr;
    };

    DrawArguments& add(const Bound& state, const backend::Geometry* geometry,
                       const backend::Objects* objects, const DrawArguments& range) {
        if (last_ == nullptr || last_->state != &state || last_->geometry != geometry ||
            last_->objects != objects) {
            start({&state, geometry, objects});
        }
        ++last_->count;
        return draws_.emplace_back(range);
    }

    void start(const backend::Batch& batch);
    void open_window(const Bound& state, std::uint32_t least);
    void close_window();
    UploadLane& lane_for(ObjectPath path) {
        return path == ObjectPath::stream ? stream_lane_ : cbuffer_lane_;
    }

    Journal& journal_;
    std::vector<DrawArguments> draws_;  ///< Of the batches that have none elsewhere, in order.
    backend::Batch* last_ = nullptr;
    Window window_;
    UploadLane stream_lane_{backend::UploadKind::geometry, true};
    UploadLane cbuffer_lane_{backend::UploadKind::constants, true};
};

/// Writes draws as indirect arguments. Without indices a draw has no base vertex, so the rest moves
/// up.
void write_indirect(std::span<const DrawArguments> draws, bool indexed, std::byte* target);

}  // namespace sky::detail
