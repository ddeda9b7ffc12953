#pragma once

namespace sky::detail {

/// Holds a flag true while it lives, to keep a function from being entered twice.
class ScopedFlag {
public:
    explicit ScopedFlag(bool& flag) noexcept : flag_(&flag) { flag = true; }
    ScopedFlag(const ScopedFlag&) = delete;
    ScopedFlag& operator=(const ScopedFlag&) = delete;
    ~ScopedFlag() { *flag_ = false; }

private:
    bool* flag_;
};

}  // namespace sky::detail
