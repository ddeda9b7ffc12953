// Barriers, dispatches, mips, and the overlap of CPU and GPU.
#include "suites/passes.h"

#include <algorithm>

#include "harness/frame_work.h"
#include "suites/suites.h"

namespace bench {
namespace {

class ChainWork final : public FrameWork {
public:
    ChainWork(sky::Device& device, std::uint32_t count) : FrameWork(device) {
        const sky::Pipeline pipeline = device.create_pipeline(chain_hlsl);
        for (std::uint32_t i = 0; i <= count; ++i) {
            const sky::Texture& texture = textures_.emplace_back(device.create_texture(
                {.size = chain_size, .format = sky::Format::rgba8_unorm, .target = true}));
            readers_.push_back({pipeline, {{"source", texture}}});
        }
    }

    Digest result() override { return hash_texels(textures_.back()); }

private:
    void record(sky::CommandList& list) override {
        list.render({.targets = textures_[0], .clear = sky::colors::black});
        for (std::size_t i = 1; i < textures_.size(); ++i)
            list.render({.targets = textures_[i]}).draw_vertices(readers_[i - 1], 3);
    }

    std::vector<sky::Texture> textures_;
    std::vector<sky::Material> readers_;
};

class StirWork final : public FrameWork {
public:
    StirWork(sky::Device& device, const Stirring& job) : FrameWork(device), job_(job) {}

    Digest result() override { return hash_buffer(words_); }

private:
    void record(sky::CommandList& list) override {
        for (std::uint32_t i = 0; i < job_.dispatches; ++i) {
            list.dispatch(kernel_, sky::groups(job_.groups),
                          {{"Stir", Stirring::Constants{i, job_.rounds}}});
        }
    }

    const Stirring& job_;
    sky::Buffer words_ = gpu().create_buffer(
        {.kind = sky::BufferKind::raw, .count = job_.words(), .writable = true});
    sky::Material kernel_{gpu().create_pipeline(stir_hlsl), {{"words", words_}}};
};

class MipsWork final : public FrameWork {
public:
    MipsWork(sky::Device& device, const Picture& picture, std::uint32_t times)
        : FrameWork(device),
          times_(times),
          texture_(
              device.create_texture({.size = picture.size, .mips = sky::all, .writable = true})) {
        // Only the top level, so that the others are the work of the runs.
        sky::CommandList list = device.record();
        list.update(texture_.mip(0), picture.texels);
        device.submit(list);
    }

    Digest result() override { return hash_texels(texture_.mip(compared_mip)); }

private:
    void record(sky::CommandList& list) override {
        for (std::uint32_t i = 0; i < times_; ++i) list.generate_mips(texture_);
    }

    std::uint32_t times_;
    sky::Texture texture_;
};

enum class Waits : std::uint8_t { every_frame, at_the_end };

// Frames that keep the CPU busy for a time before they give the GPU its work.
class LoopWork final : public Work {
public:
    LoopWork(WorkPtr frame, std::uint32_t frames, double cpu_seconds, Waits waits)
        : frame_(std::move(frame)), frames_(frames), cpu_seconds_(cpu_seconds), waits_(waits) {}

    void submit() override {
        for (std::uint32_t i = 0; i < frames_; ++i) {
            frame_->recycle();
            pause_for(cpu_seconds_);
            frame_->submit();
            if (waits_ == Waits::every_frame) frame_->finish();
        }
    }
    void finish() override { frame_->finish(); }
    Digest result() override { return frame_->result(); }

private:
    WorkPtr frame_;
    std::uint32_t frames_;
    double cpu_seconds_;
    Waits waits_;
};

// Sets the job's rounds so that it takes a few milliseconds, and gives its time.
double calibrate(Session& session, Stirring& job) {
    constexpr double wanted_seconds = 0.004;
    constexpr double most_rounds = 1e7;
    const WorkPtr frame = session.baselines().dispatch(job);
    const auto seconds = [&] {
        return time_in_turns(std::array{frame.get()}, session.plan()).front().whole;
    };
    for (int step = 0; step < 3 && !session.quick(); ++step) {
        job.rounds = static_cast<std::uint32_t>(
            std::clamp(job.rounds * wanted_seconds / seconds(), 1.0, most_rounds));
    }
    return seconds();
}

void run_pipelining(Session& session) {
    const std::uint32_t frames = session.sized(40, 3);
    Stirring job{.groups = 64, .rounds = session.sized(1000, 10)};
    const double seconds = calibrate(session, job);
    const Contest contest{std::make_unique<LoopWork>(dispatch(session.gpu(), job), frames, seconds,
                                                     Waits::at_the_end),
                          std::make_unique<LoopWork>(session.baselines().dispatch(job), frames,
                                                     seconds, Waits::every_frame)};
    Outcome outcome = session.time(contest);
    Session::expect_equal(contest);
    outcome.limit = Timing{.whole = seconds * frames};
    session.report(outcome, {"ms/frame", 1e3 / frames});
}

void run_barriers(Session& session) {
    constexpr std::uint32_t passes = 50;
    session.run_frames(
        {chain_passes(session.gpu(), passes), session.baselines().chain_passes(passes)},
        nanoseconds_each("ns/pass", passes));
}

void run_dispatches(Session& session, std::uint32_t count) {
    const Stirring job{.dispatches = session.sized(count, 10)};
    session.run_frames({dispatch(session.gpu(), job), session.baselines().dispatch(job)},
                       nanoseconds_each("ns/dispatch", job.dispatches));
}

// A run repeats the job, so that the GPU's time outweighs that of a submission.
void run_mips(Session& session, sky::Size size) {
    const std::uint32_t times = session.sized(16, 1);
    const Picture picture(session.quick() ? sky::Size{size.width / 120 * 8, size.height / 120 * 8}
                                          : size);
    session.run({std::make_unique<MipsWork>(session.gpu(), picture, times),
                 session.baselines().generate_mips(picture, times),
                 session.baselines().copy_mips(picture.size, times)},
                {"us", 1e6 / times});
}

}  // namespace

WorkPtr chain_passes(sky::Device& gpu, std::uint32_t count) {
    return std::make_unique<ChainWork>(gpu, count);
}

WorkPtr dispatch(sky::Device& gpu, const Stirring& job) {
    return std::make_unique<StirWork>(gpu, job);
}

void add_pass_benchmarks(Benchmarks& all) {
    add(all, "pipelining", run_pipelining);
    add(all, "barriers", run_barriers);
    for (const std::uint32_t side : {512, 2048, 4096})
        add(all, "mips/" + std::to_string(side), run_mips, sky::Size{side, side});
    add(all, "mips/1920x1080", run_mips, sky::Size{1920, 1080});
    add(all, "wide/dispatch/one", run_dispatches, 1U);
    add(all, "wide/dispatch/many", run_dispatches, 1000U);
}

}  // namespace bench
