#include <chrono>
#include <thread>

#include "base/text.h"
#include "gpu/scene.h"

using namespace test;

namespace {

// A shader file that returns COLOR, drawn over the whole target.
struct EditedShader {
    EditedShader() {
        folder.write("color.hlsli", "#define COLOR float4(1, 0, 0, 1)");
        pipeline = device.load_pipeline(save("#include \"color.hlsli\""));
    }

    std::string save(std::string_view start) const {
        return folder.write(
            "edited.hlsl",
            sky::concat(start, screen_vertex_shader, "float4 ps() : SV_Target { return COLOR; }"));
    }

    // Runs frames until the log gains this text.
    void await(std::string_view text) {
        const LogCapture capture;
        for (int tries = 0; tries < 3000 && capture.text().empty(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            device.begin_frame();
            device.end_frame();
        }
        check_contains(capture.text(), text);
    }

    void check_color(const sky::Rgba8& expected) {
        Scene scene(device);
        scene.begin().draw_vertices(pipeline, 3);
        check_pixel(scene.picture(), 8, 8, expected);
    }

    TempFolder folder;
    sky::Device& device = gpu();
    sky::Pipeline pipeline;
};

}  // namespace

TEST_CASE_FIXTURE(EditedShader, "a saved include is reloaded, and a broken edit changes nothing") {
    check_color(red);
    folder.write("color.hlsli", "#define COLOR float4(0, 1, 0, 1)");
    await("Reloaded edited.hlsl");
    check_color(green);

    save("#include \"new.hlsli\"");
    await("there is no file 'new.hlsli'");
    check_color(green);

    folder.write("new.hlsli", "#define COLOR float4(0, 0, 1, 1)");
    await("Reloaded edited.hlsl");
    check_color(blue);
}

TEST_CASE("an array of textures is bound whole, though the shader reads only its middle") {
    Scene scene;
    const sky::Pipeline pipeline = scene.screen(R"(
        Texture2D before, maps[3], after;
        float4 ps() : SV_Target { return before.Load(0) * maps[1].Load(0) * after.Load(0); })");
    sky::Pass pass = scene.begin();
    pass.set("before", scene.solid(white));
    pass.set("maps", std::vector{scene.solid(red), scene.solid(green), scene.solid(blue)});
    pass.set("after", scene.solid(white));
    pass.draw_vertices(pipeline, 3);
    check_pixel(scene.picture(), 8, 8, green);
}
