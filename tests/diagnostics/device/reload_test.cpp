#include <thread>

#include "base/text.h"
#include "gpu/scene.h"

namespace {

/// A shader file with an include, and a material of it.
struct EditedShader : test::Scene {
    void write_shader(std::string_view constants, std::string_view color) const {
        folder.write("edited.hlsl",
                     sky::concat("#include \"tint.hlsli\"\n", test::screen_vertex_shader, constants,
                                 "\nfloat4 ps() : SV_Target { return ", color, "; }"));
    }

    /// Makes an edit, and begins frames until the log says `expected` of it.
    void edit(const std::function<void()>& change, std::string_view expected = "Reloaded") {
        const test::LogCapture log;
        change();
        for (int tries = 0; tries < 3000 && log.text().empty(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            gpu.begin_frame();
            gpu.end_frame();
        }
        test::check_contains(log.text(), expected);
    }

    void check_draws(const sky::Rgba8& color) {
        begin().draw_vertices(material, 3);
        test::check_pixel(picture(), 8, 8, color);
    }

    EditedShader() {
        folder.write("tint.hlsli", "static const float4 tint = float4(1, 0, 0, 1);");
        write_shader(fitting, "tint * gain");
        pipeline = gpu.load_pipeline(folder.path("edited.hlsl"));
        material = {pipeline, {{"Look", 1.0f}}};
    }

    static constexpr std::string_view fitting = "cbuffer Look { float gain; };";
    static constexpr std::string_view too_large = "cbuffer Look { float4x4 gain; };";
    static constexpr std::string_view kept = "The last good version stays in use.";

    test::TempFolder folder;
    sky::Pipeline pipeline;
    sky::Material material;
};

}  // namespace

TEST_CASE_FIXTURE(EditedShader, "edits of a shader and of its include reach its materials") {
    check_draws(test::red);
    edit([&] { write_shader(fitting, "tint.grba * gain"); });
    check_draws(test::green);
    edit([&] { folder.write("tint.hlsli", "static const float4 tint = float4(0, 0, 1, 1);"); });
    check_draws(test::blue);

    edit([&] { folder.write("tint.hlsli", "static const float4 tint = oops;"); }, kept);
    check_draws(test::blue);
    edit([&] { folder.write("tint.hlsli", "static const float4 tint = 1;"); });
    check_draws(test::white);
}

TEST_CASE_FIXTURE(EditedShader, "an edit that no longer fits the program's values is undone") {
    check_draws(test::red);
    edit([&] { write_shader(too_large, "gain[0]"); });
    SUBCASE("at a draw") {}
    SUBCASE("though another such edit follows it") {
        edit([&] { write_shader(too_large, "gain[1] * 2"); });
    }
    const test::LogCapture log;
    SUBCASE("at a new material") { material = {pipeline, {{"Look", 1.0f}}}; }
    check_draws(test::red);
    test::check_contains(log.text(), "cbuffer Look needs 64 bytes");
    test::check_contains(log.text(), kept);
}

TEST_CASE_FIXTURE(EditedShader, "a mistake of the program's does not undo a good edit") {
    check_draws(test::red);
    edit([&] { write_shader(fitting, "tint.grba * gain"); });
    const test::LogCapture log;
    test::error_of(sky::ErrorCode::binding_missing, [&] { begin().draw_vertices(pipeline, 3); });
    check_draws(test::green);
    CHECK(log.text().empty());
}
