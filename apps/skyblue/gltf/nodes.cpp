#include "gltf/nodes.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "gltf/accessor.h"
#include "gltf/limits.h"

namespace viewer::gltf {
namespace {

/// Translation, rotation and scale as glTF stores them.
struct Pose {
    std::array<float, 3> translation{0, 0, 0};
    std::array<float, 4> rotation{0, 0, 0, 1};
    std::array<float, 3> scale{1, 1, 1};

    [[nodiscard]] glm::mat4 matrix() const {
        const glm::quat turn(rotation[3], rotation[0], rotation[1], rotation[2]);
        return placement(glm::make_vec3(translation.data()), glm::make_vec3(scale.data()),
                         glm::mat3_cast(glm::normalize(turn)));
    }
};

glm::mat4 local_transform(const Json& node) {
    if (const Json matrix = node["matrix"]) {
        std::array<float, 16> columns{};
        matrix.read(columns);
        return glm::make_mat4(columns.data());
    }
    Pose pose;
    node["translation"].read(pose.translation);
    node["rotation"].read(pose.rotation);
    node["scale"].read(pose.scale);
    return pose.matrix();
}

/// The attributes of EXT_mesh_gpu_instancing.
std::vector<Pose> read_instances(Asset& asset, const Json& attributes) {
    std::vector<Pose> poses;
    const auto read = [&](std::string_view name, std::string_view type, auto member) {
        if (!attributes[name]) return;
        const Accessor accessor(asset, attributes[name], {type});
        object_limit.check(accessor.count(), attributes);
        if (poses.empty()) poses.resize(accessor.count());
        if (poses.size() != accessor.count()) attributes.fail("must all have the same count.");
        const std::vector<float> numbers = accessor.floats();
        for (std::size_t i = 0; i < poses.size(); ++i) {
            std::copy_n(&numbers[i * accessor.width()], accessor.width(),
                        (poses[i].*member).data());
        }
    };
    read("TRANSLATION", "VEC3", &Pose::translation);
    read("ROTATION", "VEC4", &Pose::rotation);
    read("SCALE", "VEC3", &Pose::scale);
    return poses;
}

void read_lens(const Json& camera, Viewpoint& view) {
    const bool perspective = camera["type"].text() == "perspective";
    const Json lens = camera[perspective ? "perspective" : "orthographic"];
    const DepthRange depth{lens["znear"].number(),
                           perspective ? lens["zfar"].number(std::numeric_limits<float>::infinity())
                                       : lens["zfar"].number()};
    if (depth.end <= depth.start || (perspective && depth.start <= 0)) {
        lens.fail("must have a positive znear, and a zfar beyond it.");
    }
    view.depth = depth;
    if (perspective) {
        view.fov = lens["yfov"].number();
        if (view.fov <= 0 || view.fov >= pi) lens["yfov"].fail("must be between 0 and pi radians.");
    } else {
        view.half_height = std::abs(lens["ymag"].number());
        if (view.half_height == 0) lens["ymag"].fail("must not be 0.");
    }
}

}  // namespace

Hierarchy::Hierarchy(Asset& asset)
    : asset_(&asset), nodes_(asset["nodes"]), parents_(nodes_.size()), world_(nodes_.size()) {
    link_parents();
    place_nodes();
}

void Hierarchy::link_parents() {
    for (std::size_t node = 0; node < parents_.size(); ++node) {
        for (const Json& child : nodes_.at(node)["children"].items()) {
            std::optional<std::size_t>& parent = parents_[child.index_in(nodes_)];
            if (parent) {
                child.fail(join("is node ", child.natural(), ", which is a child of node ", *parent,
                                " already. Nodes must form trees, with no cycle or shared child."));
            }
            parent = node;
        }
    }
}

void Hierarchy::place_nodes() {
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < parents_.size(); ++node) {
        if (!parents_[node]) roots.push_back(node);
    }
    order_ = with_descendants(std::move(roots));

    std::vector<bool> placed(parents_.size());
    for (const std::size_t node : order_) {
        const glm::mat4 local = local_transform(nodes_.at(node));
        const std::optional<std::size_t> parent = parents_[node];
        world_[node] = parent ? world_[*parent] * local : local;
        placed[node] = true;
    }
    if (order_.size() == placed.size()) return;

    // No root leads to such a node, so its ancestors end up going round.
    auto node = static_cast<std::size_t>(std::ranges::find(placed, false) - placed.begin());
    for (std::size_t step = 0; step < placed.size(); ++step) node = parents_[node].value_or(node);
    nodes_.at(node).fail("is its own ancestor: the nodes form a cycle.");
}

std::vector<std::size_t> Hierarchy::with_descendants(std::vector<std::size_t> roots) const {
    std::vector<std::size_t> nodes = std::move(roots);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Json& child : nodes_.at(nodes[i])["children"].items()) {
            nodes.push_back(child.natural());
        }
    }
    return nodes;
}

std::vector<std::size_t> Hierarchy::nodes_of(const Json& scene) const {
    if (!scene) return order_;
    std::vector<bool> shown(parents_.size());
    for (const Json& root : scene["nodes"].items()) shown[root.index_in(nodes_)] = true;
    // Some exporters list children beside their parents. Each still appears once.
    std::vector<std::size_t> nodes;
    for (const std::size_t node : order_) {
        const std::optional<std::size_t> parent = parents_[node];
        if (parent && shown[*parent]) shown[node] = true;
        if (shown[node]) nodes.push_back(node);
    }
    return nodes;
}

std::vector<glm::mat4> Hierarchy::mesh_places(std::size_t node) const {
    const Json json = nodes_.at(node);
    if (const Json skin = json["skin"]) return {skin_place(skin.item_of((*asset_)["skins"]))};
    const Json instancing = json["extensions"]["EXT_mesh_gpu_instancing"];
    if (!instancing) return {world_[node]};

    std::vector<glm::mat4> places;
    for (const Pose& pose : read_instances(*asset_, instancing["attributes"])) {
        places.push_back(world_[node] * pose.matrix());
    }
    return places;
}

/// A skinned mesh follows its joints, not its node. At rest they all move it alike.
glm::mat4 Hierarchy::skin_place(const Json& skin) const {
    const glm::mat4& joint = world_[skin["joints"].at(0).index_in(nodes_)];
    const Json inverse_binds = skin["inverseBindMatrices"];
    if (!inverse_binds) return joint;
    const std::vector<float> matrices = Accessor(*asset_, inverse_binds, {"MAT4"}).floats();
    if (matrices.empty()) inverse_binds.fail("must have a matrix for each joint.");
    return joint * glm::make_mat4(matrices.data());
}

Viewpoint Hierarchy::viewpoint(std::size_t node) const {
    // A camera's scale counts for nothing.
    const glm::mat4& world = world_[node];
    const glm::vec3 back = glm::normalize(glm::vec3(world[2]));
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(world[1]), back));
    Viewpoint view{.position = glm::vec3(world[3]), .axes = {right, glm::cross(back, right), back}};
    if (!std::isfinite(glm::dot(right, view.position))) {
        nodes_.at(node).fail("has a camera, and a transform that gives it no direction.");
    }
    read_lens(nodes_.at(node)["camera"].item_of((*asset_)["cameras"]), view);
    return view;
}

}  // namespace viewer::gltf
