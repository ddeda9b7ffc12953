#include "commands/commands.h"
#include "info/report.h"

namespace viewer {
namespace {

constexpr std::string_view info_help = R"(skyblue info [OPTION...]
  Lists the adapters, their outputs and display modes, and what they can do on each API.
  --formats            also list what each format can be used for
  --json               write all of it as JSON
)";

int run_info(const sky::Options& options, Arguments& arguments) {
    const bool as_json = arguments.take_flag("--json");
    const bool with_formats = arguments.take_flag("--formats");
    arguments.finish(false);
    const std::vector<AdapterReport> adapters = survey(options.device);
    print(as_json ? to_json(adapters) : to_table(adapters, with_formats));
    return 0;
}

}  // namespace

Command info_command() { return {"info", info_help, run_info}; }

}  // namespace viewer
