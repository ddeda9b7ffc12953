#include <skyblue/smaa.h>
#include <skyblue/ssaa.h>

#include <cstdlib>
#include <cstring>

#include "lab/film.h"
#include "support/gpu.h"

using sky::AA;

namespace {

sky::Texture make_target(sky::Size size, sky::Format format = sky::Format::rgba8_srgb) {
    return test::gpu().create_texture({.size = size, .format = format, .target = true});
}

sky::Image cleared_through(sky::Antialiaser& antialiaser, const sky::Texture& output) {
    sky::CommandList list = test::gpu().record();
    list.render({.targets = antialiaser.begin(output), .clear = sky::Color{0.3f, 0.6f, 0.9f}});
    antialiaser.finish(list);
    test::gpu().submit(list);
    return test::gpu().read(output);
}

// Keeps what it was given, and paints its output green.
class GreenUpscaler final : public sky::Upscaler {
public:
    explicit GreenUpscaler(sky::UpscaleInputs& seen) : seen_(&seen) {}

    void upscale(sky::CommandList& list, const sky::UpscaleInputs& inputs,
                 const sky::Texture& output) override {
        *seen_ = inputs;
        list.render({.targets = output, .clear = sky::colors::green});
    }

private:
    sky::UpscaleInputs* seen_;
};

}  // namespace

TEST_CASE("modes are spelt as --aa takes them") {
    for (const AA mode : sky::antialiasing_modes) {
        CHECK((sky::parse_antialiasing(to_string(mode)) == mode));
    }
    CHECK((sky::parse_antialiasing("MSAA4") == AA::msaa4));
    CHECK_FALSE(sky::parse_antialiasing("msaa3").has_value());
}

TEST_CASE("no anti-aliasing draws to the output and makes nothing") {
    const sky::Texture output = make_target({8, 8});
    const std::uint64_t objects = test::gpu().statistics().live_objects;
    sky::Antialiaser antialiaser(test::gpu());
    CHECK((antialiaser.begin(output) == output));
    CHECK(test::gpu().statistics().live_objects <= objects);
}

TEST_CASE("every mode fills outputs of every format of a window, as they change size") {
    const test::LogCapture quiet;
    sky::Antialiaser plain(test::gpu());
    sky::Antialiaser antialiaser(test::gpu());
    for (const AA mode : sky::antialiasing_modes) {
        antialiaser.set_mode(mode);
        std::uint32_t width = 1;
        for (const sky::Format format : {sky::Format::rgba8_srgb, sky::Format::bgra8_unorm,
                                         sky::Format::rgba16_float, sky::Format::rgb10a2_unorm}) {
            INFO(std::string(to_string(mode)), " ", std::string(format_info(format).name));
            const sky::Size size{width, 1 + width / 2};
            CHECK(test::max_difference(cleared_through(antialiaser, make_target(size, format)),
                                       cleared_through(plain, make_target(size, format))) <= 2);
            width += 6;
        }
    }
}

TEST_CASE("a sample count that is not supported steps down, and says so once") {
    const test::LogCapture log;
    sky::Antialiaser antialiaser(test::gpu(), AA::msaa8);
    const std::uint32_t samples = antialiaser.begin(make_target({8, 8})).samples();
    const std::size_t said = log.text().size();
    if (test::gpu().msaa_quality_levels(sky::Format::rgba8_srgb, 8) > 0) {
        CHECK(samples == 8);
        CHECK(said == 0);
    } else {
        CHECK(samples == 4);
        test::check_contains(log.text(), "Using msaa4");
    }
    antialiaser.begin(make_target({9, 9}));
    CHECK(log.text().size() == said);
}

TEST_CASE("MSAA and SSAA resolve in linear light") {
    // White up to the middle of the pixel right of the centre.
    const lab::Scene scene{"half", {lab::card({-19.5f, 0, 0}, {40, 40}, 0, glm::vec3(1))}};
    lab::Film film(test::gpu(), {8, 8});
    for (const AA mode : {AA::msaa4, AA::ssaa}) {
        film.start(mode, scene);
        test::check_pixel(film.picture(), 4, 4, {190, 191, 192, 255}, 1);
    }
}

TEST_CASE("SMAA leaves an upright rectangle nearly as it is") {
    const lab::Scene scene{"box", {lab::card({}, {20, 10}, 0, glm::vec3(1))}};
    lab::Film film(test::gpu(), {32, 32});
    film.start(AA::smaa, scene);
    const sky::Image picture = film.picture();
    test::check_pixel(picture, 6, 11, {255, 255, 255, 255}, 16);
    test::check_pixel(picture, 16, 11, {255, 255, 255, 255}, 2);
    test::check_pixel(picture, 16, 10, picture.pixel(0, 0));
}

TEST_CASE("the scene's size and mip bias follow the mode") {
    sky::Antialiaser antialiaser(test::gpu(), AA::ssaa);
    CHECK((antialiaser.scene_size({1920, 1080}) == sky::Size{3840, 2160}));
    CHECK((antialiaser.scene_size({11520, 2160}) == sky::Size{11520, 2160}));
    CHECK(antialiaser.mip_bias() == 0);
    antialiaser.set_mode(AA::upscale);
    CHECK((antialiaser.scene_size({1920, 1080}) == sky::Size{1280, 720}));
    antialiaser.set_upscale_ratio(2);
    CHECK((antialiaser.scene_size({1920, 1}) == sky::Size{960, 1}));
    CHECK(antialiaser.mip_bias() == -1.5f);
}

TEST_CASE("an upscaler of the program's own gets motion in the documented units") {
    sky::UpscaleInputs seen;
    lab::Film film(test::gpu(), {48, 24});
    film.antialiaser.set_upscaler(std::make_unique<GreenUpscaler>(seen));
    const lab::Scene wall{"wall", {lab::card({}, {500, 500}, 0, glm::vec3(1))}};
    const lab::Take up_and_right{.pan = {6, 6}, .reversed_depth = true, .own_jitter = true};
    film.start(AA::upscale, wall, 1, up_and_right);
    CHECK(seen.reset);
    film.play(wall, 1, up_and_right);
    test::check_pixel(film.picture(), 47, 23, {0, 255, 0, 255});

    CHECK_FALSE(seen.reset);
    CHECK(seen.reversed_depth);
    CHECK((seen.depth.size() == sky::Size{32, 16}));
    CHECK((seen.jitter == sky::jitter_offset(1, 1.5f)));
    // The wall was 6 pixels further right and up: 1/8 and -1/4, as 16-bit floats.
    const sky::Image motion = test::gpu().read(seen.motion);
    std::array<std::uint16_t, 2> halves{};
    std::memcpy(halves.data(), &motion.texels()[(8 * 32 + 16) * sizeof(halves)], sizeof(halves));
    CHECK(std::abs(halves[0] - 0x3000) <= 2);
    CHECK(std::abs(halves[1] - 0xb400) <= 2);
}

TEST_CASE("mistakes are errors that say what was expected") {
    using sky::ErrorCode;
    sky::Antialiaser antialiaser(test::gpu(), AA::upscale);
    sky::CommandList list = test::gpu().record();
    const sky::Texture output = make_target({30, 30});
    const auto check = [](ErrorCode code, std::string_view part, const auto& action) {
        test::check_contains(test::error_of(code, action), part);
    };

    check(ErrorCode::invalid_argument, "from 1 to 3", [&] { antialiaser.set_upscale_ratio(0.5f); });
    check(ErrorCode::invalid_argument, "Call begin", [&] { antialiaser.finish(list); });
    check(ErrorCode::target_mismatch, "needs to be 20x20", [&] {
        antialiaser.begin(output);
        antialiaser.set_motion(make_target({30, 30}, sky::Format::rg16_float));
        antialiaser.finish(list);
    });
    check(ErrorCode::target_mismatch, "needs to be 60x60",
          [&] { sky::Ssaa(test::gpu()).apply(list, make_target({30, 30}), output); });
    check(ErrorCode::empty_handle, "source of SMAA",
          [&] { sky::Smaa(test::gpu()).apply(list, {}, output); });
}

TEST_CASE("a depth prepass to the program's own texture still matches under TAA") {
    sky::Device& gpu = test::gpu();
    constexpr std::string_view slope = R"(
        float4 vs(uint id : SV_VertexID) : SV_Position {
            return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0.3 * id, 1);
        }
        float4 ps() : SV_Target { return 1; })";
    const sky::Texture depth = make_target({8, 8}, sky::Format::d32_float);
    const sky::Texture output = make_target({8, 8});
    sky::Antialiaser antialiaser(gpu, AA::taa);
    sky::CommandList list = gpu.record();
    const sky::Texture scene = antialiaser.begin(output);
    list.render({.depth = depth})
        .draw_vertices(
            gpu.create_pipeline(slope, {.entries = {.vertex = "vs"}, .depth = sky::Depth::less}),
            3);
    list.render({.targets = scene, .depth = depth})
        .draw_vertices(gpu.create_pipeline(slope, {.depth = sky::Depth::equal}), 3);
    antialiaser.finish(list);
    gpu.submit(list);
    test::check_pixel(gpu.read(output), 4, 4, {255, 255, 255, 255});
}
