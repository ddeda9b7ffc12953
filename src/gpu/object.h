#pragma once

#include <skyblue/handle.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

namespace sky::detail {

class DeviceState;

/// Whatever belongs to a device, and keeps its state alive.
class Object {
public:
    explicit Object(DeviceState& device);
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object();

    [[nodiscard]] DeviceState& device() const noexcept { return *device_; }
    /// Small, and unique among the device's live objects: an index for flat tables.
    [[nodiscard]] std::uint32_t id() const noexcept { return id_; }

    /// Recovery calls each of these on all objects in turn. `lose` drops what the backend made.
    virtual void lose() noexcept {}
    virtual void recreate() {}
    virtual void refill() {}

private:
    friend class Registry;
    std::shared_ptr<DeviceState> device_;
    std::uint32_t id_;
    bool lost_ = false;
};

/// The live objects of a device.
class Registry {
public:
    std::uint32_t add(Object& object);
    void remove(std::uint32_t id) noexcept;
    [[nodiscard]] std::size_t count() const;

    /// No other thread may use the device during these two.
    void lose_all();
    void restore_all();

private:
    mutable std::mutex mutex_;
    std::vector<Object*> objects_;
    std::vector<std::uint32_t> free_ids_;
};

[[noreturn]] void fail_empty_handle(std::string_view kind);
[[noreturn]] void fail_wrong_device(std::string_view name);

/// The state of a handle, which must not be empty.
template <class State>
const std::shared_ptr<State>& state_of(const Handle<State>& handle) {
    const std::shared_ptr<State>& state = Internals::state(handle);
    if (!state) fail_empty_handle(State::kind_name);
    return state;
}

/// The same, and it must belong to `device`.
template <class State>
const std::shared_ptr<State>& state_of(const Handle<State>& handle, const DeviceState& device) {
    const std::shared_ptr<State>& state = state_of(handle);
    if (&state->device() != &device) fail_wrong_device(state->name());
    return state;
}

}  // namespace sky::detail
