// Random programs against a CPU model. `--seeds N` runs N of them for each test, from the seed
// `--seed S` on. `--seed S` alone runs that one, and lists its steps if it fails.
#include <future>

#include "model/program.h"
#include "support/gpu.h"

namespace {

std::uint32_t number_option(std::string_view name, std::uint32_t otherwise) {
    const std::string text(test::option(name));
    return text.empty() ? otherwise : static_cast<std::uint32_t>(std::stoul(text));
}

std::uint32_t first_seed() { return number_option("seed", 1); }

std::uint32_t seed_count() { return number_option("seeds", test::option("seed").empty() ? 6 : 1); }

void check_outcome(std::uint32_t seed, const model::Outcome& outcome) {
    REQUIRE_MESSAGE(outcome.failure.empty(), (seed_count() == 1 ? outcome.steps : ""), "seed ",
                    seed, ", ", outcome.failure);
    CHECK(outcome.words_compared > 0);
}

}  // namespace

TEST_CASE("a random program does what the model does, and leaves nothing behind") {
    sky::Device gpu(test::device_desc());
    const model::Shaders shaders(gpu);
    for (std::uint32_t seed = first_seed(); seed < first_seed() + seed_count(); ++seed)
        check_outcome(seed, model::run_program(gpu, shaders, seed, seed % 4 != 0));

    gpu.wait_idle();
    gpu.trim();
    CHECK(gpu.statistics().resource_bytes == 0);
    CHECK(gpu.statistics().recovery_bytes == 0);
    CHECK(gpu.statistics().descriptors == 0);
}

TEST_CASE("so do several at once, on a device that is always over its memory budget") {
    constexpr std::uint32_t at_once = 3;
    sky::DeviceDesc desc = test::device_desc();
    desc.memory_budget = 1;
    desc.frames_in_flight = 3;
    sky::Device gpu(desc);
    const model::Shaders shaders(gpu);
    for (std::uint32_t seed = first_seed(); seed < first_seed() + seed_count(); seed += at_once) {
        std::array<std::future<model::Outcome>, at_once> programs;
        for (std::uint32_t i = 0; i < at_once; ++i) {
            programs.at(i) = std::async(std::launch::async, model::run_program, std::ref(gpu),
                                        std::cref(shaders), seed + i, i == 0);
        }
        for (std::uint32_t i = 0; i < at_once; ++i) check_outcome(seed + i, programs.at(i).get());
    }
}

// Random programs seldom repeat a draw exactly, with only a dispatch in between.
TEST_CASE("a dispatch in the middle of a pass leaves the bindings of its draws alone") {
    using model::Kind;
    using model::Words;
    sky::Device gpu(test::device_desc());
    const model::Shaders shaders(gpu);
    const sky::Texture target =
        gpu.create_texture({.size = {2, 1}, .format = sky::Format::r32_uint, .target = true});
    const sky::Mesh point = gpu.create_mesh(Words{0}, {}, {.topology = sky::Topology::points});
    const sky::Material sevens(shaders.painter(Kind::structured, false),
                               {{"source", gpu.create_buffer(Words{7})}});
    sky::CommandList list = gpu.record();
    sky::Pass pass = list.render({.targets = target});
    pass.set("Canvas", model::Canvas{2, 1});
    pass.draw(point, sevens, 0U);
    list.dispatch(shaders.kernel(Kind::structured, Kind::structured), sky::groups(1),
                  {{"source", gpu.create_buffer(Words{9})},
                   {"target", gpu.create_buffer({.count = 1, .writable = true})},
                   {"Job", model::Job{.count = 1}}});
    pass.draw(point, sevens, 1U);
    const sky::Readback result = list.read(target);
    gpu.submit(list);
    CHECK(result.as<model::Word>() == Words{7, 7});
}
