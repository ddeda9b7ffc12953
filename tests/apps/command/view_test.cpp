#include <algorithm>
#include <utility>

#include "apps/command/card.h"
#include "base/files.h"

namespace test {
namespace {

constexpr sky::Rgba8 red{255, 0, 0, 255};
constexpr sky::Rgba8 green{0, 255, 0, 255};
constexpr sky::Rgba8 blue{0, 0, 255, 255};
constexpr sky::Rgba8 white{255, 255, 255, 255};
constexpr std::uint32_t row = Card::cell / 2;

std::string colored(std::string_view rgba) { return unlit(concat(R"("baseColorFactor":)", rgba)); }

std::string textured(std::size_t texture, std::string_view more = {}) {
    return unlit(concat(R"("baseColorTexture":{"index":)", texture, more, "}"));
}

std::string matte(std::string_view more = {}) {
    return concat(
        R"(,"pbrMetallicRoughness":{"metallicFactor":0,"baseColorFactor":[0.5,0.5,0.5,1]})", more);
}

/// The green of the middle of a place.
int brightness(const sky::Image& image, std::uint32_t place) {
    return image.pixel(Card::middle(place), row)[1];
}

TEST_CASE("view shows colours, textures, alpha and sides as glTF defines them") {
    Card card(11);
    const sky::Image quarters = picture(2, {red, green, blue, {255, 255, 255, 0}});
    const std::size_t texture = card.texture(quarters);
    const std::size_t clamped = card.texture(quarters, R"({"magFilter":9728,"wrapS":33071})");
    const std::size_t swapped = card.floats({1, 1, 0, 1, 0, 0, 1, 0}, 2);
    const std::size_t tint = card.floats({0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1}, 3);
    const std::string shift = R"(,"extensions":{"KHR_texture_transform":{"offset":[0.5,0]}})";
    const std::string turned = R"(,"rotation":[0,1,0,0])";
    const std::string blend = R"(,"alphaMode":"BLEND")";

    card.square(0, {.material = textured(texture)});
    card.square(1, {.material = textured(texture, R"(,"texCoord":1)"),
                    .attributes = concat(R"(,"TEXCOORD_0":3,"TEXCOORD_1":)", swapped)});
    card.square(2, {.material = textured(texture, shift)});
    card.square(3, {.material = textured(clamped, shift)});
    card.square(4,
                {.material = colored("[1,0.5,0,1]"), .attributes = concat(R"(,"COLOR_0":)", tint)});
    card.square(5, {.material = textured(texture) + R"(,"alphaMode":"MASK")"});
    card.square(6, {.material = colored("[1,0,0,0.5]") + blend, .z = 1});
    card.square(6, {.material = colored("[0,1,0,0.5]") + blend});
    card.square(7, {.material = colored("[1,0,0,1]"), .node = turned});
    card.square(8, {.material = colored("[1,0,0,1]") + R"(,"doubleSided":true)", .node = turned});
    card.square(9, {.material = textured(texture), .node = R"(,"scale":[-1,1,1])"});
    for (std::uint32_t place = 0; place < 10; ++place) {
        card.square(place, {.material = colored("[0,0,1,1]"), .z = -1});
    }
    card.object(concat(R"("mode":3,"material":8,"attributes":{"POSITION":)",
                       card.floats({39, -0.125f, 0, 41, -0.125f, 0}, 3), "}"));

    const sky::Image image = picture_of(card.command({"--aa", "none"}));
    const auto check_top = [&](std::uint32_t place, sky::Rgba8 left, sky::Rgba8 right) {
        check_pixel(image, Card::middle(place) - 2, row - 2, left, 1);
        check_pixel(image, Card::middle(place) + 2, row - 2, right, 1);
    };
    check_top(0, red, green);
    check_pixel(image, Card::middle(0) + 2, row + 2, white);
    check_top(1, green, red);
    check_top(2, green, red);
    check_top(3, green, green);
    check_pixel(image, Card::middle(4), row, {0, 188, 0, 255}, 1);
    check_top(5, red, green);
    check_pixel(image, Card::middle(5) + 2, row + 2, blue);
    check_pixel(image, Card::middle(6), row, {188, 137, 137, 255}, 2);
    check_top(7, blue, blue);
    check_top(8, red, red);
    check_top(9, green, red);
    check_pixel(image, Card::middle(10), row, red);
}

TEST_CASE("view lights by normals, maps and the shadow") {
    Card card(11);
    const auto map = [&](std::string_view name, sky::Rgba8 texel) {
        return matte(concat(",\"", name, R"(":{"index":)", card.texture(picture(1, {texel})), "}"));
    };
    const std::string tangents =
        concat(R"(,"NORMAL":2,"TEXCOORD_0":3,"TANGENT":)",
               card.floats({1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}, 4));
    // The sun stands to the upper left.
    const std::string up_left = map("normalTexture", {64, 192, 217, 255});
    card.square(0, {.material = matte()});
    card.square(1, {.material = matte(), .attributes = ""});
    card.square(2,
                {.material = matte(R"(,"doubleSided":true)"), .node = R"(,"rotation":[0,1,0,0])"});
    card.square(3, {.material = matte(), .node = R"(,"scale":[-1,1,1])"});
    card.square(4, {.material = up_left, .attributes = tangents});
    card.square(5, {.material = up_left});
    card.square(6, {.material = up_left, .attributes = tangents, .node = R"(,"scale":[1,-1,1])"});
    card.square(7, {.material = up_left, .node = R"(,"scale":[1,-1,1])"});
    card.square(8, {.material = map("occlusionTexture", {0, 255, 255, 255})});
    card.square(9, {.material = map("emissiveTexture", green) + R"(,"emissiveFactor":[1,1,1])"});
    card.square(10, {.material = matte()});
    card.square(10, {.material = matte(), .x = -2.2f, .y = 2.7f, .z = 2});

    const sky::Image image = picture_of(card.command());
    const int plain = brightness(image, 0);
    for (const std::uint32_t alike : {1U, 2U, 3U})
        CHECK(std::abs(brightness(image, alike) - plain) <= 1);
    CHECK(brightness(image, 4) > plain + 15);
    CHECK(std::abs(brightness(image, 5) - brightness(image, 4)) <= 1);
    CHECK(brightness(image, 6) < plain - 15);
    CHECK(std::abs(brightness(image, 7) - brightness(image, 6)) <= 1);
    CHECK(brightness(image, 8) < plain - 30);
    CHECK(brightness(image, 9) > 235);
    CHECK(brightness(image, 10) < plain - 25);
}

TEST_CASE("view mirrors the panorama of --environment") {
    // Red is behind the camera, green to the left, blue ahead and white to the right.
    std::vector<sky::Rgba8> texels(std::size_t{64} * 32);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i] = std::array{red, green, blue, white}[((i + 8) % 64) / 16];
    }
    const TempFolder folder;
    sky::save_png(picture(64, texels), folder.path("room.png"));
    Card card(3);
    const std::string mirror = R"(,"pbrMetallicRoughness":{"roughnessFactor":0})";
    card.square(0, {.material = mirror});
    card.square(2, {.material = mirror, .node = R"(,"rotation":[0,-0.3827,0,0.9239])"});

    const sky::Image image = picture_of(card.command({"--environment", folder.path("room.png")}));
    for (const auto& [place, channel] : {std::pair(0U, 0U), {1, 2}, {2, 1}}) {
        sky::Rgba8 pixel = image.pixel(Card::middle(place), row);
        CHECK(std::exchange(pixel[channel], 0) > 220);
        CHECK(std::max({pixel[0], pixel[1], pixel[2]}) < 120);
    }
}

TEST_CASE("view frames 100,000 nodes from the front, and merges them") {
    Model model;
    model.floats({0, 0, 0, 2, 0, 0, 0, 2, 0}, 3);
    for (const char* color : {"[1,0,0,1]", "[0,1,0,1]"}) {
        const std::size_t material =
            model.add("materials", concat(R"({"name":"")", colored(color), "}"));
        model.add("meshes", concat(R"({"primitives":[{"attributes":{"POSITION":0},"material":)",
                                   material, "}]}"));
    }
    for (int i = 0; i < 100'000; ++i) {
        model.add("nodes", concat(R"({"mesh":)", i % 400 / 200, R"(,"translation":[)", i % 400, ",",
                                  i / 400, ",0]}"));
    }
    const TempFolder folder;
    Outcome outcome;
    const sky::Image image = picture_of({"view", folder.write("many.glb", model.glb()), "--size",
                                         "64x64", "--aa", "none", "--frames", "2", "--statistics"},
                                        &outcome);
    check_pixel(image, 6, 32, red);
    check_pixel(image, 57, 32, green);
    CHECK(image.pixel(1, 32) == image.pixel(62, 32));
    check_contains(outcome.output, "100001 objects in 2 native draws");
}

TEST_CASE("view shows the built-in scene in few draws") {
    Outcome outcome;
    const sky::Image image =
        picture_of({"view", "--size", "160x90", "--frames", "2", "--statistics"}, &outcome);
    CHECK(std::stoi(outcome.output) > 5000);
    CHECK(std::stoi(outcome.output.substr(outcome.output.find(" in ") + 4)) < 12);
    int grass = 0;
    for (std::uint32_t i = 0; i < 160 * 90; ++i) {
        const sky::Rgba8 pixel = image.pixel(i % 160, i / 160);
        if (pixel[1] > pixel[0] && pixel[1] > pixel[2] + 30) ++grass;
    }
    CHECK(grass > 500);
}

TEST_CASE("view smooths an edge in each mode of anti-aliasing") {
    Card card(2);
    card.square(0, {.material = colored("[0,0,0,1]"), .node = R"(,"scale":[9,9,1])", .z = -1});
    card.square(0, {.material = colored("[1,1,1,1]"),
                    .node = R"(,"scale":[3,9,1],"rotation":[0,0,0.1,0.995])"});
    for (const std::string mode : {"none", "msaa4", "ssaa", "smaa", "taa", "upscale"}) {
        CAPTURE(mode);
        const sky::Image image = picture_of(card.command({"--aa", mode, "--frames", "8"}));
        check_pixel(image, 4, row, white, 2);
        check_pixel(image, 29, row, {0, 0, 0, 255}, 2);
        int greys = 0;
        for (std::uint32_t i = 0; i < 2 * Card::cell * Card::cell; ++i) {
            const int value = image.pixel(i / Card::cell, i % Card::cell)[1];
            if (value > 20 && value < 245) ++greys;
        }
        CHECK((mode == "none" ? greys == 0 : greys > 5));
    }
}

TEST_CASE("view ends on the same picture wherever the device is lost") {
    Card card(2);
    const std::size_t texture = card.texture(picture(2, {red, green, blue, white}), "{}");
    card.square(0, {.material = concat(R"(,"pbrMetallicRoughness":{"baseColorTexture":{"index":)",
                                       texture, "}}"),
                    .node = R"(,"scale":[0.2,0.2,1])"});
    card.square(1, {.material = matte()});
    const Words command = card.command({"--frames", "2"});
    const sky::Image expected = picture_of(command);

    const bool is_d3d12 = device_desc().api == sky::Api::d3d12;
    int losses = 0;
    for (;; ++losses) {
        CAPTURE(losses);
        const ScopedVariable removal(is_d3d12 ? "REFEREE_REMOVE_AT" : "SKYBLUE_D3D11_REMOVE_AT",
                                     concat(losses + 1));
        Outcome outcome;
        CHECK(max_difference(picture_of(command, &outcome), expected) == 0);
        if (outcome.errors.find("DEVICE_REMOVED") == std::string::npos) {
            // Only the referee can remove a Direct3D 12 device.
            if (!is_d3d12 || outcome.errors.find("referee: ") != std::string::npos)
                CHECK(losses >= 2);
            break;
        }
    }
}

TEST_CASE("view reports a missing or broken file, and writes nothing") {
    const TempFolder folder;
    const std::string out = folder.write("out.png", "old");
    const std::string broken =
        folder.write("broken.gltf", R"({"asset":{"version":"2.0"},"nodes":[{"children":[0]}]})");
    check_fails({"view", broken, "--out", out}, 1, broken + ": nodes[0] is its own ancestor");
    check_fails({"view", folder.path("gone.glb"), "--out", out}, 1,
                "gone.glb: there is no such file");
    CHECK(sky::read_file(out, 100).size() == 3);
}

}  // namespace
}  // namespace test
