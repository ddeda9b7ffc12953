#pragma once

namespace sky {

/// A steady clock with an arbitrary origin.
double seconds_now() noexcept;

}  // namespace sky
