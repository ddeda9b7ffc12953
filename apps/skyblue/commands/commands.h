#pragma once

#include <skyblue/options.h>

#include <string_view>

#include "commands/arguments.h"

namespace viewer {

/// One of the things that `skyblue` does.
struct Command {
    std::string_view name;
    std::string_view help;
    /// Gets the standard options and the other arguments, and returns the exit code.
    int (*run)(const sky::Options& options, Arguments& arguments);
};

Command view_command();
Command texture_command();
Command info_command();

/// Writes to standard output.
void print(std::string_view text);

}  // namespace viewer
