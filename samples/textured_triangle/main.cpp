// A spinning triangle with a mipmapped texture. Edit the shader or the picture while it runs.
#include <skyblue/skyblue.h>

#include <array>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

struct Vertex {
    glm::vec3 position;
    glm::vec2 uv;
};

int main() {
    return sky::run({.title = "Textured triangle"}, [](sky::Device& gpu) {
        const sky::Mesh triangle = gpu.create_mesh(std::array{
            Vertex{{0, 1, 0}, {0.5f, 0}}, Vertex{{-1, -1, 0}, {0, 1}}, Vertex{{1, -1, 0}, {1, 1}}});
        const sky::Material tiles(gpu.load_pipeline("textured_triangle.hlsl"),
                                  {{"albedo", gpu.load_texture("textured_triangle.png")}});
        return [=](sky::Frame& frame) {
            const auto angle = static_cast<float>(frame.time().total);
            const glm::mat4 camera = glm::perspective(0.9f, frame.aspect(), 0.1f, 10.0f) *
                                     glm::translate(glm::mat4(1), {0, 0, -3.2f});
            sky::Pass pass = frame.render({.clear = sky::colors::sky_blue});
            pass.set("transform", glm::rotate(camera, angle, {0, 1, 0}));
            pass.draw(triangle, tiles);
        };
    });
}
