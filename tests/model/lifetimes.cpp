// Steps that make, evict and drop things.
#include <algorithm>

#include "model/plan.h"

namespace model {
namespace {

using sky::concat;

/// Most resources share pages. The middling ones take the copy queue on the least hardware, and
/// the large ones on any.
Word any_scale(Plan& plan, Word middling, Word large) {
    if (plan.one_in(40)) return large;
    return plan.one_in(5) ? middling : 1;
}

sky::Shape any_texture_shape(Plan& plan) {
    constexpr Word large_side = 1024;
    const Word least_side = any_scale(plan, 64, large_side);
    sky::Shape shape{.format = sky::Format::r32_uint};
    shape.width = plan.between(least_side, least_side + 24);
    shape.height = plan.between(least_side, least_side + 24);
    shape.layers = least_side == large_side ? 1 : plan.between(1, 3);
    shape.mips = plan.between(1, std::min(shape.full_mips(), 3U));
    return shape;
}

sky::BufferKind buffer_kind(const Resource& buffer) {
    if (is_raw(buffer)) return sky::BufferKind::raw;
    return is_append(buffer) ? sky::BufferKind::append : sky::BufferKind::structured;
}

sky::Image image_of(const Resource& texture) {
    sky::Image image(texture.shape);
    for (Word part = 0; part < texture.parts.size(); ++part) {
        std::ranges::copy(sky::Elements(texture.parts[part]).bytes(),
                          image.edit(part % texture.shape.mips, part / texture.shape.mips).data());
    }
    return image;
}

/// The steps that use an item hold it until they have run, and no longer.
template <class T>
void drop_from(Plan& plan, Stock<T>& stock, std::size_t keep) {
    if (stock.size() <= keep) return;
    const std::shared_ptr<T> item = plan.pick(stock);
    if (!item) return;
    std::erase(stock, item);
    plan.add(concat("drop ", item->name), [item](Recording&) {});
}

}  // namespace

void plan_buffer(Plan& plan) {
    constexpr std::array kinds{Kind::raw, Kind::raw, Kind::structured, Kind::structured,
                               Kind::append};
    const Word least_count = any_scale(plan, 4096, 1U << 20U);
    const auto made = plan.make(plan.resources, "buffer");
    made->kind = kinds.at(plan.below(kinds.size()));
    made->writable = is_append(*made) || plan.one_in(2);
    made->shape.width = plan.between(least_count, least_count + 200);
    const Word count = made->shape.width;
    const Words data = plan.words(plan.one_in(3) ? plan.below(count) : count);
    made->parts = {data};
    made->parts[0].resize(count);

    const sky::BufferDesc desc{
        .name = made->name, .kind = buffer_kind(*made), .count = count, .writable = made->writable};
    plan.add(concat("create ", made->name, ": ", count, " words, ", data.size(), " given",
                    is_raw(*made) ? ", raw" : "", made->writable ? ", writable" : ""),
             [=](Recording& to) { made->buffer = to.gpu.create_buffer(data, desc); });
}

void plan_texture(Plan& plan) {
    const auto made = plan.make(plan.resources, "texture");
    const sky::Shape shape = made->shape = any_texture_shape(plan);
    const bool from_image = plan.one_in(3);
    made->kind = Kind::texture;
    made->target = !from_image && !plan.one_in(3);
    made->writable = !from_image && plan.one_in(2);
    const bool from_texels = !from_image && shape.mips == 1 && plan.one_in(2);
    Words texels;
    for (Word part = 0; part < shape.layers * shape.mips; ++part) {
        const std::size_t count = shape.bytes(part % shape.mips) / sizeof(Word);
        const Words& added =
            made->parts.emplace_back(from_image || from_texels ? plan.words(count) : Words(count));
        if (from_texels) texels.insert(texels.end(), added.begin(), added.end());
    }

    const sky::Image image = from_image ? image_of(*made) : sky::Image();
    const sky::TextureDesc desc{.name = made->name,
                                .size = {shape.width, shape.height},
                                .format = shape.format,
                                .layers = shape.layers,
                                .mips = shape.mips,
                                .target = made->target,
                                .writable = made->writable};
    plan.add(concat("create ", made->name, ": ", desc.size, ", ", shape.mips, " mips, ",
                    shape.layers, " layers", from_image || from_texels ? ", with data" : "",
                    made->target ? ", target" : "", made->writable ? ", writable" : ""),
             [=](Recording& to) {
                 if (from_image) {
                     made->texture =
                         to.gpu.create_texture(image, {.name = desc.name, .mips = false});
                 } else {
                     made->texture = from_texels ? to.gpu.create_texture(desc, texels)
                                                 : to.gpu.create_texture(desc);
                 }
             });
}

void plan_mesh(Plan& plan) {
    constexpr Word most_vertices = 100;
    Place vertices = plan.place([](const Resource& resource) {
        return is_raw(resource) && resource.shape.width <= most_vertices;
    });
    Words data;
    if (!vertices || !plan.one_in(3)) {
        data = plan.words(plan.between(1, 12));
        vertices = {plan.make(plan.resources, "vertices")};
        vertices.resource->shape.width = static_cast<Word>(data.size());
        vertices.resource->parts = {data};
    }
    const auto made = plan.make(plan.meshes, "mesh");
    made->vertices = vertices;
    made->short_indices = plan.one_in(2);
    if (!plan.one_in(3)) made->indices = plan.words(plan.between(1, 15), vertices.count());

    plan.add(concat("create ", made->name, " on ", describe(vertices), " with ",
                    made->indices.size(), " indices"),
             [made, data, indices = made->indices](Recording& to) {
                 sky::Buffer& buffer = made->vertices.resource->buffer;
                 with_indices(indices, made->short_indices, [&](const sky::Elements& elements) {
                     made->mesh = to.gpu.create_mesh(
                         data.empty() ? sky::Stream(buffer) : sky::Stream(data), elements,
                         {.name = made->name, .topology = sky::Topology::points});
                 });
                 if (!data.empty()) buffer = made->mesh.vertices();
             });
}

void plan_material(Plan& plan) {
    const Place source = plan.place();
    if (!source) return;
    const auto made = plan.make(plan.looks, "material");
    made->source = source;
    const bool object_cbuffer = plan.one_in(4);
    plan.add(concat("create ", made->name, " on ", describe(source),
                    object_cbuffer ? ", objects in a cbuffer" : ""),
             [=](Recording& to) {
                 made->material = sky::Material(to.shaders.painter(source.kind(), object_cbuffer),
                                                {{"source", source.value()}});
             });
}

void plan_drop(Plan& plan) {
    drop_from(plan, plan.resources, 8);
    drop_from(plan, plan.meshes, 3);
    drop_from(plan, plan.looks, 3);
    drop_from(plan, plan.bundles, 2);
}

void plan_eviction(Plan& plan) {
    const Place place = plan.place();
    if (!place) return;
    const bool restore = plan.one_in(3);
    const bool trim = plan.one_in(3);
    plan.add(concat("evict ", place.resource->name), [=](Recording& to) {
        const auto evict = [&](const auto& handle) {
            to.gpu.evict(handle);
            if (restore) to.gpu.restore(handle);
        };
        if (place.is_texture()) {
            evict(place.resource->texture);
        } else {
            evict(place.resource->buffer);
        }
        if (trim) to.gpu.trim();
    });
}

}  // namespace model
