#include <nlohmann/json.hpp>

#include "base/files.h"
#include "gpu/scene.h"

namespace {

void profile_frame(test::Scene& scene, std::string_view scope) {
    scene.gpu.set_profiling(true);
    scene.gpu.begin_frame();
    scene.list = scene.gpu.record();
    scene.list.begin_scope(scope);
    const sky::Pipeline plain = scene.boxes();
    sky::Pass pass = scene.begin({.name = "boxes"});
    for (int i = 0; i < 100; ++i) pass.draw(scene.quad, plain, test::Box{});
    scene.list.end_scope();
    scene.begin({.name = "after"});
    scene.submit();
    scene.gpu.end_frame();
}

}  // namespace

TEST_CASE("scopes are timed and work is counted, and reading either never stalls") {
    sky::Device gpu(test::device_desc());
    test::Scene scene(gpu);
    CHECK(gpu.scope_times().empty());
    profile_frame(scene, "first");
    profile_frame(scene, "world");
    static_cast<void>(gpu.scope_times());
    CHECK(gpu.statistics().stalls == 0);

    gpu.wait_idle();
    const std::vector<sky::ScopeTime> times = gpu.scope_times();
    REQUIRE(times.size() == 3);
    CHECK((times[0].name == "world" && times[1].name == "boxes" && times[2].name == "after"));
    CHECK((times[0].depth == 0 && times[1].depth == 1 && times[2].depth == 0));
    CHECK(times[1].cpu_seconds > 0);
    CHECK(times[0].cpu_seconds >= times[1].cpu_seconds);
    CHECK(times[0].gpu_seconds > 0);

    const sky::Statistics statistics = gpu.statistics();
    CHECK(statistics.frame.objects == 100);
    CHECK(statistics.frame.native_draws == 1);
    CHECK(statistics.frame.uploaded_bytes == 100 * sizeof(test::Box));
    CHECK(statistics.total.objects == 200);
    CHECK((statistics.total.barriers > 0) == (gpu.api() == sky::Api::d3d12));
}

TEST_CASE("a trace is JSON, whatever its scopes are called") {
    sky::Device gpu(test::device_desc());
    test::Scene scene(gpu);
    const std::vector<std::string> names{R"("}],\u0041\)", "two\nlines\t%s%n", "影子",
                                         std::string("a\0b", 3), std::string(1000, 'x')};
    for (const std::string& name : names) profile_frame(scene, name);
    profile_frame(scene, "not UTF-8: \xe9\xff");
    gpu.wait_idle();
    const test::TempFolder folder;
    gpu.save_trace(folder.path("trace.json"));

    const auto bytes = sky::read_file(folder.path("trace.json"), 1U << 20U);
    const auto trace = nlohmann::json::parse(
        std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
    for (const std::string& name : names) {
        std::vector<int> tracks;
        for (const nlohmann::json& event : trace.at("traceEvents")) {
            if (event.at("name") != name) continue;
            CHECK(event.at("dur").get<double>() >= 0);
            tracks.push_back(event.at("tid").get<int>());
        }
        CHECK(tracks == std::vector{0, 1});
    }
}
