#include "apps/command/process.h"
#include "support/json.h"

namespace test {
namespace {

TEST_CASE("info describes each adapter, as a table and as JSON") {
    const Outcome json = skyblue({"info", "--json"});
    REQUIRE(json.code == 0);
    const viewer::JsonFile file(std::as_bytes(std::span(json.output)), "output");
    const viewer::Json adapter = file.root()["adapters"].at(0);
    const std::string name = sky::list_adapters().at(0).name;
    CHECK(std::string(adapter["name"].text()) == name);
    CHECK(adapter["outputs"].size() == sky::list_outputs(sky::list_adapters().at(0)).size());

    const viewer::Json api = adapter[to_string(device_desc().api)];
    const std::string level(api["feature_level"].text());
    CHECK(level >= "11_0");
    CHECK(api["msaa_quality_levels"]["4"].natural() > 0);
    CHECK(std::string(api["formats"]["bc7_srgb"].at(0).text()) == "texture");

    const Outcome table = skyblue({"info"});
    CHECK(table.code == 0);
    check_contains(table.output, "Adapter 0: " + name);
    check_contains(table.output, "feature level         " + level);
}

TEST_CASE("--help lists the commands and the standard options") {
    const Outcome help = skyblue({"--help"});
    CHECK(help.code == 0);
    for (const char* part : {"skyblue view", "skyblue texture", "skyblue info", "--frames"}) {
        check_contains(help.output, part);
    }
}

TEST_CASE("a wrong command line ends with 2, and says what is wrong") {
    check_fails({"veiw"}, 2, "no command 'veiw'");
    check_fails({"view", "--colour"}, 2, "no option --colour");
    check_fails({"view", "a.glb", "b.glb"}, 2, "'b.glb' is one argument too many");
    check_fails({"view", "--size", "large"}, 2, "--size");
    check_fails({"texture", "a.png", "--mip", "-1"}, 2, "--mip needs a whole number");
    check_fails({"texture", "a.png"}, 2, "--out");
}

}  // namespace
}  // namespace test
