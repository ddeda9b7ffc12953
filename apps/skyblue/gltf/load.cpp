#include "gltf/load.h"

#include <algorithm>

#include "gltf/limits.h"
#include "gltf/meshes.h"
#include "gltf/nodes.h"

namespace viewer::gltf {
namespace {

void check_version(const Asset& asset) {
    const Json version = asset["asset"]["version"];
    if (!version) version.fail("is missing, so this is not a glTF file.");
    if (!version.text().starts_with("2.")) {
        version.fail(join("is ", json_string(version.text()), ", but only glTF 2 is read."),
                     sky::ErrorCode::unsupported);
    }
}

/// Those in a list of extensions that are not implemented, between commas.
std::string lacking_extensions(const Json& list) {
    constexpr std::array<std::string_view, 5> implemented{
        "EXT_mesh_gpu_instancing", "KHR_materials_emissive_strength", "KHR_materials_unlit",
        "KHR_mesh_quantization", "KHR_texture_transform"};
    std::string names;
    for (const Json& name : list.items()) {
        if (std::ranges::find(implemented, name.text()) != implemented.end()) continue;
        names += join(names.empty() ? "" : ", ", name.text());
    }
    return names;
}

void check_extensions(const Asset& asset) {
    const Json required = asset["extensionsRequired"];
    if (const std::string names = lacking_extensions(required); !names.empty()) {
        required.fail(join("has ", names, ", which the viewer lacks. Export the model without it."),
                      sky::ErrorCode::unsupported);
    }
}

bool has_morph_targets(const Asset& asset) {
    return std::ranges::any_of(asset["meshes"].items(), [](const Json& mesh) {
        return std::ranges::any_of(mesh["primitives"].items(), [](const Json& primitive) {
            return primitive["targets"].size() > 0;
        });
    });
}

void add_notes(const Asset& asset, Scene& scene) {
    std::vector<std::string>& notes = scene.notes;
    if (scene.objects.empty()) notes.emplace_back("The scene has nothing to draw.");
    if (asset["skins"].size() > 0) notes.emplace_back("Skins are shown in their rest pose.");
    if (has_morph_targets(asset)) notes.emplace_back("Morphs are shown in their rest pose.");
    if (asset["animations"].size() > 0) notes.emplace_back("Animations are not played.");
    if (const std::string names = lacking_extensions(asset["extensionsUsed"]); !names.empty()) {
        notes.push_back(join("These optional extensions are ignored: ", names, "."));
    }
}

/// Missing if the asset has no scenes.
Json choose_scene(const Asset& asset, std::optional<std::size_t> index) {
    const Json scenes = asset["scenes"];
    if (index && *index >= scenes.size()) {
        scenes.fail(join("has no scene ", *index, ": its length is ", scenes.size(), "."),
                    sky::ErrorCode::out_of_range);
    }
    if (index) return scenes.at(*index);
    if (asset["scene"]) return asset["scene"].item_of(scenes);
    return scenes.size() > 0 ? scenes.at(0) : asset["scene"];
}

void add_objects(std::span<const Object> primitives, std::span<const glm::mat4> places,
                 const Json& node, Scene& scene) {
    // Beyond this, the square of a distance is no longer a float.
    constexpr float max_coordinate = 1e15f;
    object_limit.check(scene.objects.size() + (primitives.size() * places.size()), node);
    for (Object object : primitives) {
        for (const glm::mat4& place : places) {
            const Bounds bounds = scene.shapes[object.shape].bounds.transformed(place);
            if (!(glm::length(bounds.low) + glm::length(bounds.high) < max_coordinate)) {
                node.fail("puts its mesh too far from the origin: the limit is 10^15.");
            }
            object.world = place;
            scene.add(object);
        }
    }
}

/// That of the first of the asset's cameras that one of these nodes holds.
std::optional<Viewpoint> first_viewpoint(const Asset& asset, const Hierarchy& hierarchy,
                                         std::span<const std::size_t> nodes) {
    const Json cameras = asset["cameras"];
    std::size_t first = cameras.size();
    std::optional<std::size_t> holder;
    for (const std::size_t node : nodes) {
        const Json camera = asset["nodes"].at(node)["camera"];
        if (!camera || camera.index_in(cameras) >= first) continue;
        first = camera.natural();
        holder = node;
    }
    return holder ? std::optional(hierarchy.viewpoint(*holder)) : std::nullopt;
}

}  // namespace

bool is_gltf(Bytes file, const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".gltf" || extension == ".glb" || is_glb(file);
}

Scene load(Bytes file, const std::string& path, std::optional<std::size_t> scene_index,
           Progress& progress) {
    Asset asset(file, path);
    check_version(asset);
    check_extensions(asset);

    Scene scene;
    MaterialReader materials(asset, scene);
    MeshReader meshes(asset, materials, scene);
    const Hierarchy hierarchy(asset);
    const std::vector<std::size_t> nodes = hierarchy.nodes_of(choose_scene(asset, scene_index));

    progress.begin("Reading meshes", nodes.size());
    scene.objects.reserve(nodes.size());
    for (const std::size_t index : nodes) {
        const Json node = asset["nodes"].at(index);
        if (const Json mesh = node["mesh"]) {
            const std::vector<Object>& primitives = meshes.get(mesh);
            if (!primitives.empty())
                add_objects(primitives, hierarchy.mesh_places(index), node, scene);
        }
        progress.step();
    }
    scene.viewpoint = first_viewpoint(asset, hierarchy, nodes);
    materials.decode_images(progress);
    add_notes(asset, scene);
    return scene;
}

}  // namespace viewer::gltf
