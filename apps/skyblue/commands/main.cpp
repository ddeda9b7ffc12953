#include <skyblue/error.h>
#include <skyblue/log.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "commands/commands.h"
#include "support/text.h"

namespace viewer {
namespace {

Arguments parse_command_line(sky::Options& options) {
    std::vector<std::string> words = sky::program_arguments();
    try {
        sky::take_standard_options(words, options);
    } catch (const sky::Error& error) {
        throw UsageError(error.what());
    }
    options.arguments.emplace();
    return Arguments(std::move(words));
}

int run_command() {
    sky::Options options{.antialiasing = sky::AA::msaa4};
    Arguments arguments = parse_command_line(options);
    const std::array commands{view_command(), texture_command(), info_command()};
    const std::optional<std::string> name = arguments.take_command();
    const auto command = std::ranges::find(commands, name.value_or("view"), &Command::name);
    if (command == commands.end()) {
        throw UsageError(join("There is no command '", name.value_or(""),
                              "'. The commands are view, texture and info."));
    }

    if (arguments.take_flag("--version")) {
        print("skyblue " SKYBLUE_VERSION "\n");
    } else if (arguments.take_flag("--help") || arguments.take_flag("-h")) {
        for (const Command& each : commands) {
            if (!name || each.name == name) print(join(each.help, "\n"));
        }
        print(sky::standard_options_help());
    } else {
        return command->run(options, arguments);
    }
    return 0;
}

}  // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw sky::Error(sky::ErrorCode::file_access, "The output cannot be written.");
    }
}

}  // namespace viewer

int main() {
    try {
        return viewer::run_command();
    } catch (const viewer::UsageError& error) {
        sky::log(sky::Severity::error, viewer::join(error.what(), " See skyblue --help."));
        return 2;
    } catch (const std::exception& error) {
        sky::log(sky::Severity::error, error.what());
        return 1;
    }
}
