// Steps that need the direct queue. Any other step may come between those of a pass.
#include <algorithm>

#include "model/plan.h"

namespace model {
namespace {

using sky::concat;

Words vertices_of(const Points& points) {
    if (points.indices.empty()) return points.vertices.words();
    Words vertices;
    for (const Word index : points.indices) vertices.push_back(points.vertices.words()[index]);
    return vertices;
}

/// One object, as the painter sees it.
struct Stroke {
    Words vertices;
    Place source;
    Word object = 0;
};

/// Appends the strokes of a run. With no material of its own, it takes the source of the pass.
void add_strokes(std::vector<Stroke>& strokes, const OpenPass& pass, const Run& run) {
    for (const Word object : run.objects)
        strokes.push_back(
            {vertices_of(*run.points), run.look ? run.look->source : pass.source, object});
}

/// Wine's Direct3D 11 also takes layer 1 of a level to be in use while layer 0 is the target, and
/// drops the binding.
bool clashes(const Place& source, const Place& target) {
    return source == target ||
           (target.layer == 0 && source == Place{target.resource, target.mip, 1});
}

/// Applies strokes to the model. Returns false, with no texel changed, if they are an error or if
/// their result would depend on an order that the pass leaves free.
bool paint(Plan& plan, const std::vector<Stroke>& strokes) {
    OpenPass& pass = plan.pass;
    for (const Stroke& stroke : strokes) {
        if (!stroke.source || clashes(stroke.source, pass.target)) return false;
        if (!pass.free_order) continue;
        std::set<Word> texels;
        for (const Word vertex : stroke.vertices)
            texels.insert((vertex + stroke.object) % pass.target.count());
        pass.painted.merge(texels);
        if (!texels.empty()) return false;
    }
    if (!plan.counts()) return true;
    for (const Stroke& stroke : strokes) {
        for (const Word vertex : stroke.vertices) {
            const Word key = vertex + stroke.object;
            pass.target.words()[key % pass.target.count()] =
                stroke.source.fetch(key) + vertex * 5 + pass.salt;
        }
    }
    return true;
}

bool paint(Plan& plan, const std::vector<Run>& runs) {
    std::vector<Stroke> strokes;
    for (const Run& run : runs) add_strokes(strokes, plan.pass, run);
    return paint(plan, strokes);
}

/// Empty if there is no mesh or no material yet.
std::vector<Run> any_runs(Plan& plan) {
    // Now and then a run outgrows a block of upload memory.
    const Word most_objects = plan.one_in(12) ? 400 : 3;
    std::vector<Run> runs(plan.between(1, 6));
    for (Run& run : runs) {
        run.points = plan.pick(plan.meshes);
        run.look = plan.pick(plan.looks);
        run.objects = plan.words(plan.between(1, most_objects));
        if (!run.points || !run.look) return {};
    }
    return runs;
}

std::string describe(const std::vector<Run>& runs) {
    std::string text;
    for (const Run& run : runs) {
        text += concat(" [", run.objects.size(), " of ", run.points->name, " in ",
                       run.look ? run.look->name : "the bare pipeline", "]");
    }
    return text;
}

/// Starts a pass if the list has none. Returns false if there is no target yet.
bool need_pass(Plan& plan) {
    if (!plan.pass.target) plan_pass(plan);
    return static_cast<bool>(plan.pass.target);
}

void plan_salt(Plan& plan) {
    OpenPass& pass = plan.pass;
    pass.salt = plan.word();
    const Canvas canvas{pass.target.whole().width, pass.target.whole().height, pass.salt};
    plan.add("set constants", [=](Recording& to) { to.pass->set("Canvas", canvas); });
}

void plan_source(Plan& plan) {
    const Place source = plan.pass.source = plan.place();
    plan.add(concat("set the source to ", describe(source)),
             [=](Recording& to) { to.pass->set("source", source.value()); });
}

}  // namespace

void plan_pass(Plan& plan) {
    const Place target = plan.place([](const Resource& resource) { return resource.target; });
    if (!target) return;
    const sky::Order order = plan.one_in(4) ? sky::Order::free : sky::Order::kept;
    plan.pass = {.target = target, .free_order = order == sky::Order::free};
    std::optional<sky::Color> clear;
    if (plan.one_in(3)) {
        // Zero only: Wine's Direct3D 11 clears an integer target to the bits of the float.
        clear = sky::colors::transparent;
        if (plan.counts()) std::ranges::fill(target.words(), 0);
    }
    plan.add(concat("render to ", describe(target), clear ? ", cleared" : "",
                    order == sky::Order::free ? ", in free order" : ""),
             [=](Recording& to) {
                 to.pass =
                     to.list.render({.targets = target.view(), .clear = clear, .order = order});
             });
    plan_salt(plan);
    plan_source(plan);
}

void plan_set(Plan& plan) {
    if (need_pass(plan)) (plan.one_in(2) ? plan_salt : plan_source)(plan);
}

void plan_draws(Plan& plan) {
    if (!need_pass(plan)) return;
    const Kind source_kind = plan.pass.source.kind();
    for (Run& run : any_runs(plan)) {
        if (plan.one_in(3)) run.look = nullptr;
        const bool instanced = plan.one_in(4);
        if (!paint(plan, {run})) continue;
        plan.add(concat(instanced ? "draw instances" : "draw", describe({run})),
                 [=](Recording& to) {
                     const sky::Material& bare = to.shaders.painter(source_kind, false);
                     const sky::Material& material = run.look ? run.look->material : bare;
                     if (instanced) {
                         to.pass->draw_instances(run.points->mesh, material, run.objects);
                     } else {
                         for (const Word object : run.objects)
                             to.pass->draw(run.points->mesh, material, object);
                     }
                 });
    }
}

void plan_transient_draw(Plan& plan) {
    if (!need_pass(plan)) return;
    const Stroke stroke{plan.words(plan.between(1, 8)), plan.pass.source, plan.word()};
    if (!paint(plan, {stroke})) return;
    plan.add("draw a transient mesh", [=](Recording& to) {
        to.pass->draw(
            to.list.transient_mesh(stroke.vertices, {}, {.topology = sky::Topology::points}),
            to.shaders.painter(stroke.source.kind(), false), stroke.object);
    });
}

void plan_indirect_draw(Plan& plan) {
    if (!need_pass(plan)) return;
    const Place objects = plan.place(is_raw);
    Run run{plan.pick(plan.meshes), nullptr, {}};
    if (!objects || !run.points) return;
    // Each draw takes the first objects of the buffer.
    const Words instances = plan.words(plan.between(1, 3), std::min(objects.count(), 4U) + 1);
    for (const Word count : instances)
        std::copy_n(objects.words().begin(), count, std::back_inserter(run.objects));
    if (clashes(plan.pass.source, plan.pass.target) || !paint(plan, {run})) return;

    const Kind source_kind = plan.pass.source.kind();
    plan.add(
        concat("draw indirectly from ", describe(objects), describe({run})), [=](Recording& to) {
            std::vector<sky::DrawArguments> draws;
            draws.reserve(instances.size());
            for (const Word count : instances) draws.push_back(run.points->mesh.arguments(count));
            to.pass->draw_indirect(run.points->mesh, to.shaders.painter(source_kind, false),
                                   to.gpu.create_buffer(draws, {.kind = sky::BufferKind::raw}), 0,
                                   static_cast<Word>(draws.size()), objects.resource->buffer);
        });
}

void plan_bundle(Plan& plan) {
    const std::vector<Run> runs = any_runs(plan);
    if (runs.empty()) return;
    const auto made = plan.make(plan.bundles, "bundle");
    made->runs = runs;
    plan.add(concat("create ", made->name, describe(runs)), [made](Recording& to) {
        sky::DrawList draws;
        for (const Run& run : made->runs) {
            for (const Word object : run.objects)
                draws.draw(run.points->mesh, run.look->material, object);
        }
        made->bundle = to.gpu.create_bundle(draws, sky::Order::kept);
    });
}

void plan_replay(Plan& plan) {
    const auto replay = plan.pick(plan.bundles);
    if (!replay || !need_pass(plan) || !paint(plan, replay->runs)) return;
    plan.add(concat("replay ", replay->name),
             [=](Recording& to) { to.pass->draw(replay->bundle); });
}

}  // namespace model
