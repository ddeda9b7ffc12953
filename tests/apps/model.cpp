#include "apps/model.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace test {
namespace {

using sky::concat;

std::string text_of(const sky::Elements& data) {
    return {reinterpret_cast<const char*>(data.bytes().data()), data.bytes().size()};
}

std::string word(std::size_t value) {
    return text_of(std::array{static_cast<std::uint32_t>(value)});
}

void align(std::string& bytes, char padding) { bytes.resize((bytes.size() + 3) / 4 * 4, padding); }

}  // namespace

std::size_t Model::add(std::string_view list, std::string_view json) {
    auto found = std::ranges::find(lists_, list, &List::name);
    if (found == lists_.end()) found = lists_.insert(found, {std::string(list)});
    found->items += concat(found->count == 0 ? "" : ",\n", json);
    return found->count++;
}

void Model::set(std::string_view key, std::string_view json) {
    members_ += concat(",\"", key, "\":", json);
}

std::size_t Model::view(const sky::Elements& data, std::string_view extra) {
    const std::size_t offset = buffer_.size();
    buffer_ += text_of(data);
    align(buffer_, 0);
    return add("bufferViews", concat(R"({"buffer":0,"byteOffset":)", offset, R"(,"byteLength":)",
                                     data.bytes().size(), extra, "}"));
}

std::size_t Model::floats(const std::vector<float>& values, std::size_t width) {
    return add("accessors", concat(R"({"componentType":5126,"bufferView":)", view(values),
                                   R"(,"count":)", values.size() / width, R"(,"type":")",
                                   width == 16 ? "MAT4" : concat("VEC", width), "\"}"));
}

std::size_t Model::indices(const std::vector<std::uint16_t>& values) {
    return add("accessors", concat(R"({"componentType":5123,"type":"SCALAR","bufferView":)",
                                   view(values), R"(,"count":)", values.size(), "}"));
}

std::size_t Model::object(std::string_view primitive, std::string_view node_extra) {
    const std::size_t mesh = add("meshes", concat(R"({"primitives":[{)", primitive, "}]}"));
    return add("nodes", concat(R"({"mesh":)", mesh, node_extra, "}"));
}

std::string Model::gltf(std::string_view uri) const {
    std::string json =
        concat(R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":)", buffer_.size(),
               uri.empty() ? "" : concat(R"(,"uri":")", uri, "\""), "}]");
    for (const List& list : lists_) json += concat(",\n\"", list.name, "\":[", list.items, "]");
    return concat(json, members_, "}\n");
}

std::string Model::glb() const {
    std::string json = gltf({});
    align(json, ' ');
    const std::string chunks = concat(word(json.size()), "JSON", json, word(buffer_.size()),
                                      std::string_view("BIN\0", 4), buffer_);
    return concat("glTF", word(2), word(12 + chunks.size()), chunks);
}

sky::Image picture(std::uint32_t width, const std::vector<sky::Rgba8>& pixels) {
    sky::Image image({.width = width, .height = static_cast<std::uint32_t>(pixels.size()) / width});
    std::ranges::copy(sky::Elements(pixels).bytes(), image.edit().begin());
    return image;
}

}  // namespace test
