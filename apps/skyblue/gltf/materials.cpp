#include "gltf/materials.h"

#include <algorithm>
#include <future>
#include <thread>

#include "support/text.h"

namespace viewer::gltf {
namespace {

sky::Address read_wrap(const Json& wrap) {
    switch (wrap.natural(10497)) {
        case 10497: return sky::Address::wrap;
        case 33071: return sky::Address::clamp;
        case 33648: return sky::Address::mirror;
        default: wrap.fail("is not a wrapping mode of glTF 2.0.");
    }
}

sky::Sampler read_sampler(const Json& json) {
    // OpenGL's codes: the low bit of each is the filter in a level, the next that between levels.
    constexpr std::size_t linear = 0x2601;
    constexpr std::size_t first_with_mips = 0x2700;
    constexpr std::size_t trilinear = 0x2703;
    const auto filter = [](std::size_t bit) {
        return bit != 0 ? sky::Filter::linear : sky::Filter::point;
    };
    const std::size_t minify = json["minFilter"].natural(trilinear);
    sky::Sampler sampler{.minify = filter(minify & 1),
                         .magnify = filter(json["magFilter"].natural(linear) & 1),
                         .mip = filter(minify & 2),
                         .address_u = read_wrap(json["wrapS"]),
                         .address_v = read_wrap(json["wrapT"])};
    // This rounds to the top level. 0 would also choose the magnifying filter everywhere.
    if (minify < first_with_mips) sampler.max_lod = 0.25f;
    return sampler;
}

AlphaMode read_alpha_mode(const Json& mode) {
    const std::string_view name = mode.text("OPAQUE");
    if (name == "OPAQUE") return AlphaMode::opaque;
    if (name == "MASK") return AlphaMode::mask;
    if (name == "BLEND") return AlphaMode::blend;
    mode.fail("must be OPAQUE, MASK or BLEND.");
}

void read_uv_transform(const Json& transform, TextureUse& use) {
    std::array<float, 2> offset{0, 0};
    std::array<float, 2> scale{1, 1};
    transform["offset"].read(offset);
    transform["scale"].read(scale);
    const float angle = transform["rotation"].number(0.0f);
    use.to_u = {std::cos(angle) * scale[0], std::sin(angle) * scale[1], offset[0]};
    use.to_v = {-std::sin(angle) * scale[0], std::cos(angle) * scale[1], offset[1]};
}

/// The place in Vertex::uv for the attribute TEXCOORD_`set`.
std::size_t uv_slot(const Json& info, std::size_t set, Material& material) {
    std::vector<std::size_t>& sets = material.uv_sets;
    const auto slot = static_cast<std::size_t>(std::ranges::find(sets, set) - sets.begin());
    if (slot == uv_count) {
        info.fail(join("needs one more set of texture coordinates; the limit for a material is ",
                       uv_count, "."),
                  sky::ErrorCode::limit_exceeded);
    }
    if (slot == sets.size()) sets.push_back(set);
    return slot;
}

Finish read_finish(const Json& json) {
    const Json pbr = json["pbrMetallicRoughness"];
    const Json extensions = json["extensions"];
    std::array<float, 4> base{1, 1, 1, 1};
    std::array<float, 3> emissive{0, 0, 0};
    pbr["baseColorFactor"].read(base);
    json["emissiveFactor"].read(emissive);
    const Json strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"];
    return {.base_color = {base[0], base[1], base[2], base[3]},
            .emissive = glm::vec3(emissive[0], emissive[1], emissive[2]) * strength.number(1.0f),
            .metallic = pbr["metallicFactor"].number(1.0f),
            .roughness = pbr["roughnessFactor"].number(1.0f),
            .unlit = extensions["KHR_materials_unlit"] ? 1.0f : 0.0f};
}

}  // namespace

MaterialReader::MaterialReader(Asset& asset, Scene& scene) : asset_(&asset), scene_(&scene) {
    for (const Json& sampler : asset["samplers"].items()) {
        scene.samplers.push_back(read_sampler(sampler));
    }
}

const Material& MaterialReader::get(const Json& reference) {
    const Json list = (*asset_)["materials"];
    const auto index = reference ? std::optional(reference.index_in(list)) : std::nullopt;
    const auto [entry, is_new] = materials_.try_emplace(index);
    // Every member of a missing material is missing too, and so takes its default.
    if (is_new) entry->second = read(index ? list.at(*index) : reference);
    return entry->second;
}

Material MaterialReader::read(const Json& json) {
    using enum sky::Content;
    const Json pbr = json["pbrMetallicRoughness"];
    Material material{.finish = read_finish(json)};
    const Surface surface{.maps = {read_texture(pbr["baseColorTexture"], color, material),
                                   read_texture(pbr["metallicRoughnessTexture"], data, material),
                                   read_texture(json["normalTexture"], data, material),
                                   read_texture(json["occlusionTexture"], data, material),
                                   read_texture(json["emissiveTexture"], color, material)},
                          .alpha = read_alpha_mode(json["alphaMode"]),
                          .double_sided = json["doubleSided"].flag(),
                          .alpha_cutoff = json["alphaCutoff"].number(0.5f),
                          .normal_scale = json["normalTexture"]["scale"].number(1.0f),
                          .occlusion_strength = json["occlusionTexture"]["strength"].number(1.0f)};
    const auto [entry, is_new] = surfaces_.try_emplace(surface, scene_->surfaces.size());
    if (is_new) scene_->surfaces.push_back(surface);
    material.surface = entry->second;
    return material;
}

TextureUse MaterialReader::read_texture(const Json& info, sky::Content content,
                                        Material& material) {
    if (!info) return {};
    const Json texture = info["index"].item_of((*asset_)["textures"]);
    if (!texture["source"]) return {};

    const Json transform = info["extensions"]["KHR_texture_transform"];
    const Json sampler = texture["sampler"];
    const std::size_t set = transform["texCoord"].natural(info["texCoord"].natural(0));
    // The scene's first sampler is the default one.
    TextureUse use{.image = add_image(texture["source"], content),
                   .sampler = sampler ? sampler.index_in((*asset_)["samplers"]) + 1 : 0,
                   .uv = uv_slot(info, set, material)};
    read_uv_transform(transform, use);
    return use;
}

std::size_t MaterialReader::add_image(const Json& reference, sky::Content content) {
    const Json list = (*asset_)["images"];
    const std::size_t index = reference.index_in(list);
    const auto [entry, is_new] = images_.try_emplace({index, content}, encoded_.size());
    if (is_new) {
        const Json image = list.at(index);
        const std::string_view uri = image["uri"].text("data:");
        const std::string file = uri.starts_with("data:") ? "" : join(" (", uri, ")");
        encoded_.push_back({asset_->image_bytes(image), content});
        scene_->images.push_back({join(asset_->path(), ": images[", index, "]", file)});
    }
    return entry->second;
}

void MaterialReader::decode_images(Progress& progress) {
    progress.begin("Decoding images", encoded_.size());
    std::atomic<std::size_t> next = 0;
    const auto decode = [&] {
        for (std::size_t i = next++; i < encoded_.size(); i = next++) {
            NamedImage& target = scene_->images[i];
            target.image = sky::decode_image(encoded_[i].bytes, encoded_[i].content, target.name);
            if (target.image.shape().type != sky::TextureType::plane ||
                target.image.shape().layers != 1) {
                throw sky::Error(sky::ErrorCode::bad_file, target.name + " must be one 2D image.");
            }
            progress.step();
        }
    };
    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::future<void>> workers(std::min(cores, encoded_.size()));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, decode);
    for (std::future<void>& worker : workers) worker.get();
}

}  // namespace viewer::gltf
