#include <skyblue/options.h>

#include "support/support.h"

namespace {

using Arguments = std::vector<std::string>;

std::string refusal(Arguments arguments) {
    sky::Options options;
    return test::error_of(sky::ErrorCode::invalid_argument,
                          [&] { sky::take_standard_options(arguments, options); });
}

}  // namespace

TEST_CASE("the standard options are taken, and the program's own are left in order") {
    Arguments arguments{
        "view",     "--api",  "D3D11",     "模型.glb", "--size=640X480", "--aa", "msaa4",
        "--frames", "7",      "--speed=2", "--out",    "图 a=b.png",     "",     "--adapter=RTX",
        "--",       "--size", "mine"};
    sky::Options options;
    sky::take_standard_options(arguments, options);
    CHECK((arguments == Arguments{"view", "模型.glb", "--speed=2", "", "--", "--size", "mine"}));
    CHECK((options.device.api == sky::Api::d3d11));
    CHECK(options.device.adapter == "RTX");
    CHECK((options.size == sky::Size{640, 480}));
    CHECK((options.antialiasing == sky::AA::msaa4));
    CHECK(options.frames == 7);
    CHECK(options.out.utf8() == "图 a=b.png");
}

TEST_CASE("a bad value is named, with what was expected") {
    test::check_contains(refusal({"--api", "vulkan"}), "d3d12 or d3d11, not \"vulkan\"");
    test::check_contains(refusal({"--aa", "fxaa"}), "none, msaa2");
    for (const char* size :
         {"640", "x", "0x10", "10x", "-5x5", "1x2x3", "16385x1", "4294967297x1"}) {
        test::check_contains(refusal({"--size", size}), "WIDTHxHEIGHT");
    }
    for (const char* frames : {"0", "-1", "1.5", "99999999999999999999"}) {
        test::check_contains(refusal({"--frames", frames}), frames);
    }
    test::check_contains(refusal({"--out"}), "--out needs a value");
    test::check_contains(refusal({"--out", "--frames", "2"}), "--out needs a value");
}
