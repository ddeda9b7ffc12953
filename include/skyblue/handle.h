#pragma once

#include <memory>
#include <utility>

namespace sky::detail {

struct Internals;

/// The base of every resource: a cheap value that shares ownership of what it refers to.
/// Dropping one is safe at any moment and on any thread.
template <class State>
class Handle {
public:
    /// False for a default-constructed or moved-from handle.
    explicit operator bool() const noexcept { return state_ != nullptr; }

    friend bool operator==(const Handle&, const Handle&) = default;

private:
    friend Internals;
    std::shared_ptr<State> state_;
};

/// The library's own way into a handle.
struct Internals {
    template <class State>
    static const std::shared_ptr<State>& state(const Handle<State>& handle) noexcept {
        return handle.state_;
    }

    template <class Public, class State>
    static Public wrap(std::shared_ptr<State> state) noexcept {
        Public handle;
        handle.state_ = std::move(state);
        return handle;
    }
};

}  // namespace sky::detail
