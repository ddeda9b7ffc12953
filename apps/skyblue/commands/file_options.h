#pragma once

#include <skyblue/options.h>

#include "commands/arguments.h"
#include "support/files.h"
#include "view/levels.h"

// What `view` and `texture` have in common.
namespace viewer {

inline Level take_level(Arguments& arguments) {
    return {arguments.take_index("--mip").value_or(0), arguments.take_index("--layer").value_or(0)};
}

inline sky::Content take_content(Arguments& arguments) {
    return arguments.take_flag("--data") ? sky::Content::data : sky::Content::color;
}

inline void refuse_to_overwrite(const std::string& input, const sky::Options& options) {
    if (same_file(input, options.out.utf8())) {
        throw UsageError("--out would overwrite " + input + ". Give it another name.");
    }
}

}  // namespace viewer
