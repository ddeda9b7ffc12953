#pragma once

#include "gpu/pipelines/program.h"
#include "gpu/recording/journal.h"

namespace sky::detail {

/// Names the first float among a batch's constants and per-object data that is NaN or infinite, or
/// returns nothing. It reads upload memory, which is slow: it is for a pass that has gone wrong.
std::string find_non_finite(const Journal& journal, const backend::Batch& batch,
                            const Program& program);

}  // namespace sky::detail
