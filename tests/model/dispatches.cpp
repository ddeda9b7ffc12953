// Steps that need the compute queue or the direct one.
#include <algorithm>

#include "model/plan.h"

namespace model {
namespace {

using sky::concat;

void run_kernel(const Place& source, const Place& target, const Job& job) {
    Words& words = target.words();
    for (Word i = job.first; i < job.first + job.count; ++i) {
        const Word word = source.fetch(i) + job.salt;
        if (target.kind() == Kind::append) {
            words[target.resource->counter++] = word;
        } else {
            words[i] = words[i] * 3 + word;
        }
    }
}

/// A job that stays inside its target when it runs this many times.
Job any_job(Plan& plan, const Place& target, Word times) {
    const sky::Region range = plan.region({.width = target.count(), .height = 1});
    Job job{range.x, range.width, plan.word()};
    if (target.kind() == Kind::append)
        job.count = std::min({job.count, 20U, (target.count() - target.resource->counter) / times});
    return job;
}

void plan_kernel(Plan& plan, const Place& source, const Place& target) {
    const bool through_rw =
        is_raw(*source.resource) && source.resource->writable && !plan.one_in(3);
    const Word times = plan.one_in(3) ? 2 : 1;
    const Job job = any_job(plan, target, times);
    const bool in_material = plan.one_in(2);
    const bool indirect = plan.one_in(4);
    for (Word i = 0; i < times && plan.counts(); ++i) run_kernel(source, target, job);

    const std::string text = concat("dispatch ", times, "x", indirect ? ", indirect," : "",
                                    " from ", describe(source), through_rw ? " as RW" : "", " to ",
                                    job.count, " words at ", job.first, " of ", describe(target));
    plan.add(text, [=](Recording& to) {
        std::vector<sky::Binding> bindings{
            {"source", source.value()}, {"target", target.value()}, {"Job", job}};
        sky::Material kernel = through_rw ? to.shaders.rw_kernel(target.kind())
                                          : to.shaders.kernel(source.kind(), target.kind());
        if (in_material) kernel = sky::Material(kernel, std::exchange(bindings, {}));
        const Word groups = job.count / group_size + 1;
        sky::Buffer arguments;
        if (indirect) {
            arguments = to.gpu.create_buffer({.kind = sky::BufferKind::raw, .count = 4});
            to.list.update(arguments, Words{groups, 1, 1}, sizeof(Word));
        }
        for (Word i = 0; i < times; ++i) {
            if (indirect) {
                to.list.dispatch_indirect(kernel, arguments, sizeof(Word), bindings);
            } else {
                to.list.dispatch(kernel, sky::groups(groups), bindings);
            }
        }
    });
}

}  // namespace

// A chain of kernels, each of which reads what the one before wrote.
void plan_dispatch(Plan& plan) {
    Place source = plan.place();
    for (Word left = plan.between(1, 3); left > 0; --left) {
        Place target = plan.place([](const Resource& resource) { return resource.writable; });
        if (!target || target == source) return;
        plan_kernel(plan, source, target);
        source = std::move(target);
    }
}

void plan_set_counter(Plan& plan) {
    const Place place = plan.place(is_append);
    if (!place) return;
    const Word value = plan.below(place.count());
    if (plan.counts()) place.resource->counter = value;
    plan.add(concat("set the counter of ", describe(place), " to ", value),
             [=](Recording& to) { to.list.set_counter(place.resource->buffer, value); });
}

void plan_copy_counter(Plan& plan) {
    const Place source = plan.place(is_append);
    const Place target = plan.place(is_raw);
    if (!source || !target) return;
    const Word at = plan.below(target.count());
    if (plan.counts()) target.words()[at] = source.resource->counter;
    plan.add(
        concat("copy the counter of ", describe(source), " to word ", at, " of ", describe(target)),
        [=](Recording& to) {
            to.list.copy_counter(source.resource->buffer, target.resource->buffer,
                                 at * sizeof(Word));
        });
}

}  // namespace model
