// Steps that any queue can run.
#include <algorithm>

#include "model/plan.h"

namespace model {
namespace {

using sky::concat;

Words extract(const Place& place, const sky::Region& region) {
    Words words;
    for (Word y = region.y; y < region.y + region.height; ++y) {
        const Word* row = &place.words()[y * place.whole().width + region.x];
        words.insert(words.end(), row, row + region.width);
    }
    return words;
}

/// The rows of `words` lie `pitch` words apart.
void insert(const Place& place, const sky::Region& region, const Words& words, std::size_t pitch) {
    for (Word y = 0; y < region.height; ++y) {
        std::copy_n(&words[y * pitch], region.width,
                    &place.words()[(region.y + y) * place.whole().width + region.x]);
    }
}

}  // namespace

void plan_update(Plan& plan) {
    const Place place = plan.place();
    if (!place) return;
    const sky::Region region = plan.region(place.whole());
    const std::size_t pitch = region.width + (place.is_texture() ? plan.below(3) : 0);
    const Words words = plan.words(pitch * region.height);
    if (plan.counts()) insert(place, region, words, pitch);
    plan.add(concat("update ", describe(place, region)), [=](Recording& to) {
        if (place.is_texture()) {
            to.list.update(place.view(), words, region, pitch * sizeof(Word));
        } else {
            to.list.update(place.resource->buffer, words, region.x * sizeof(Word));
        }
    });
}

void plan_index_update(Plan& plan) {
    const auto points =
        plan.pick(plan.meshes, [](const Points& mesh) { return !mesh.indices.empty(); });
    if (!points) return;
    const Word first = plan.below(points->indices.size());
    const Words indices =
        plan.words(1 + plan.below(points->indices.size() - first), points->vertices.count());
    if (plan.counts()) std::ranges::copy(indices, &points->indices[first]);
    plan.add(concat("update ", indices.size(), " indices of ", points->name, " from ", first),
             [=](Recording& to) {
                 with_indices(indices, points->short_indices, [&](const sky::Elements& elements) {
                     to.list.update(points->mesh.indices(), elements, first * elements.stride());
                 });
             });
}

void plan_copy(Plan& plan) {
    const Place source = plan.place();
    if (!source) return;
    const Place target = plan.place([&](const Resource& resource) {
        return (resource.kind == Kind::texture) == source.is_texture();
    });
    if (source.is_texture() && target == source) return;
    sky::Region from = plan.region(source.whole());
    from.width = std::min(from.width, target.whole().width);
    from.height = std::min(from.height, target.whole().height);
    sky::Region into = from;
    into.x = plan.between(0, target.whole().width - from.width);
    into.y = plan.between(0, target.whole().height - from.height);

    if (plan.counts()) insert(target, into, extract(source, from), from.width);
    plan.add(concat("copy ", describe(source, from), " to ", describe(target, into)),
             [=](Recording& to) {
                 if (source.is_texture()) {
                     to.list.copy(source.view(), from, target.view(), into.x, into.y);
                 } else {
                     to.list.copy(source.resource->buffer, target.resource->buffer,
                                  from.x * sizeof(Word), into.x * sizeof(Word),
                                  from.width * sizeof(Word));
                 }
             });
}

void plan_read(Plan& plan) {
    if (const Place place = plan.place()) plan_read(plan, place, plan.region(place.whole()));
}

void plan_read(Plan& plan, const Place& place, const sky::Region& region) {
    const std::string text = plan.label(concat("read ", describe(place, region)));
    plan.script.steps.push_back(
        {text, [text, place, region, words = extract(place, region)](Recording& to) {
             to.expectations.push_back(
                 {text, words,
                  place.is_texture() ? to.list.read(place.view(), region)
                                     : to.list.read(place.resource->buffer, region.x * sizeof(Word),
                                                    region.width * sizeof(Word))});
         }});
}

}  // namespace model
