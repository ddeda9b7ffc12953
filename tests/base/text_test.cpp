#include "base/text.h"

#include <array>

#include "support/support.h"

TEST_CASE("pieces join into a message") {
    CHECK(sky::concat("a ", -3, " ", 0.5, " ", sky::Size{4, 2}, " ", sky::Format::bc7_srgb) ==
          "a -3 0.5 4x2 bc7_srgb");
}

TEST_CASE("the nearest name is suggested only if it is near") {
    const std::array<std::string_view, 3> names{"albedo", "normal_map", "Camera"};
    CHECK(std::string(sky::nearest_name("albeod", names)) == "albedo");
    CHECK(std::string(sky::nearest_name("camera", names)) == "Camera");
    CHECK(sky::nearest_name("roughness", names).empty());
}
