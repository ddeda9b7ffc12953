#include <skyblue/skyblue.h>

#include <array>

#include "triangle.hlsl.h"

// The inputs of the vertex shader, in their order.
struct Vertex {
    float x;
    float y;
    sky::Color color;
};

// The shader's OBJECT_ inputs: what differs from one draw to the next.
struct Object {
    float angle;
    float aspect;
};

constexpr std::array corners{Vertex{0.0f, 0.8f, sky::colors::red},
                             Vertex{-0.7f, -0.4f, sky::colors::green},
                             Vertex{0.7f, -0.4f, sky::colors::blue}};

class MyApp final : public sky::App {
public:
    explicit MyApp(sky::Device& gpu)
        : triangle_(gpu.create_mesh(corners)), pipeline_(gpu.create_pipeline(shaders::triangle)) {}

    void update(const sky::Time& time, const sky::Input& /*input*/) override {
        angle_ += static_cast<float>(time.delta);
    }

    void draw(sky::Frame& frame) override {
        auto pass = frame.render({.clear = sky::colors::sky_blue});
        pass.draw(triangle_, pipeline_, Object{angle_, frame.aspect()});
    }

private:
    sky::Mesh triangle_;
    sky::Pipeline pipeline_;
    float angle_ = 0;
};

int main() { return sky::run<MyApp>({.title = "My app"}); }
