// Making pipelines from HLSL, with the disk cache and without.
#include "draws/ours.h"
#include "suites/suites.h"

namespace bench {
namespace {

enum class Cache : std::uint8_t { warm, cold };

// No pipeline outlives a run, so only the disk can remember one.
class PipelinesWork final : public Work {
public:
    PipelinesWork(Session& session, const Scene& scene, Cache cache)
        : session_(session), scene_(scene), cache_(cache) {}

    void prepare() override {
        if (cache_ == Cache::cold) {
            session_.scratch().empty_shader_cache();
        } else {
            submit();
        }
    }

    void submit() override {
        for (std::uint32_t i = 0; i < scene_.pipeline_count; ++i) {
            static_cast<void>(session_.gpu().create_pipeline(
                scene_hlsl, scene_pipeline(scene_, i, Feed::stream)));
        }
    }

private:
    Session& session_;
    const Scene& scene_;
    Cache cache_;
};

void run_warm_shaders(Session& session) {
    const Scene scene(session.quick() ? Variety::same : Variety::mixed, 1);
    session.run({std::make_unique<PipelinesWork>(session, scene, Cache::warm),
                 std::make_unique<PipelinesWork>(session, scene, Cache::cold)},
                {"ms/pipeline", 1e3 / scene.pipeline_count});
}

}  // namespace

void add_shader_benchmarks(Benchmarks& all) { add(all, "shaders/warm", run_warm_shaders); }

}  // namespace bench
