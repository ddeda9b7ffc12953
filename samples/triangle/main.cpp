// A mesh, a pipeline and one draw.
#include <skyblue/skyblue.h>

#include <array>

// The inputs of the vertex shader, in their order.
struct Vertex {
    float x;
    float y;
    sky::Color color;
};

constexpr std::array corners{Vertex{0.0f, 0.75f, sky::colors::red},
                             Vertex{-0.75f, -0.75f, sky::colors::green},
                             Vertex{0.75f, -0.75f, sky::colors::blue}};

int main() {
    // The outer function runs once, and returns the function that draws each frame.
    return sky::run({.title = "Triangle"}, [](sky::Device& gpu) {
        const sky::Mesh triangle = gpu.create_mesh(corners);
        const sky::Pipeline colored = gpu.load_pipeline("triangle.hlsl");
        return [=](sky::Frame& frame) {
            frame.render({.clear = sky::colors::sky_blue}).draw(triangle, colored);
        };
    });
}
