#include "gltf/asset.h"

#include <cstdint>
#include <cstring>

#include "gltf/uri.h"
#include "support/text.h"

namespace viewer::gltf {
namespace {

constexpr std::uint32_t glb_magic = 0x46546c67;     // "glTF"
constexpr std::uint32_t json_chunk = 0x4e4f534a;    // "JSON"
constexpr std::uint32_t binary_chunk = 0x004e4942;  // "BIN"
constexpr std::size_t glb_header_size = 12;
constexpr std::size_t chunk_header_size = 8;

std::uint32_t word_at(Bytes bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

}  // namespace

bool is_glb(Bytes file) { return file.size() >= 4 && word_at(file, 0) == glb_magic; }

Asset::Chunks Asset::split(Bytes file, const std::string& path) {
    const auto damaged = [&](std::string_view problem) {
        return sky::Error(sky::ErrorCode::bad_file, join(path, ": ", problem));
    };
    if (file.empty()) throw damaged("the file is empty.");
    if (!is_glb(file)) return {file};
    if (file.size() < glb_header_size) throw damaged("the file is truncated in its header.");
    if (const std::uint32_t version = word_at(file, 4); version != 2) {
        throw damaged(join("this is GLB version ", version, ", but only version 2 is read."));
    }
    const std::size_t length = word_at(file, 8);
    if (length > file.size()) {
        throw damaged(
            join("the file is truncated: it has ", file.size(), " of ", length, " bytes."));
    }

    Chunks chunks;
    for (std::size_t offset = glb_header_size; offset + chunk_header_size <= length;) {
        const std::size_t size = word_at(file, offset);
        const std::uint32_t type = word_at(file, offset + 4);
        offset += chunk_header_size;
        if (size > length - offset) throw damaged("a chunk reaches past the end of the file.");
        if (type == json_chunk && chunks.json.empty()) chunks.json = file.subspan(offset, size);
        if (type == binary_chunk && chunks.binary.empty())
            chunks.binary = file.subspan(offset, size);
        offset += size;
    }
    if (chunks.json.empty()) throw damaged("the file has no JSON chunk.");
    return chunks;
}

Asset::Asset(const Chunks& chunks, const std::string& path)
    : json_(chunks.json, path), binary_chunk_(chunks.binary), path_(path) {}

Bytes Asset::view_bytes(const Json& view) {
    const Bytes buffer = buffer_bytes(view["buffer"].index_in((*this)["buffers"]));
    const std::size_t offset = view["byteOffset"].natural(0);
    const std::size_t length = view["byteLength"].natural();
    if (offset + length > buffer.size()) {
        view.fail(join("is out of range: it ends at byte ", offset + length, " of a buffer of ",
                       buffer.size(), "."));
    }
    return buffer.subspan(offset, length);
}

Bytes Asset::image_bytes(const Json& image) {
    if (const Json view = image["bufferView"]) {
        return view_bytes(view.item_of((*this)["bufferViews"]));
    }
    return uri_bytes(image["uri"]);
}

Bytes Asset::buffer_bytes(std::size_t index) {
    buffers_.resize((*this)["buffers"].size());
    if (buffers_[index].empty()) {
        const Json buffer = (*this)["buffers"].at(index);
        const bool in_chunk = index == 0 && !binary_chunk_.empty() && !buffer["uri"];
        const Bytes bytes = in_chunk ? binary_chunk_ : uri_bytes(buffer["uri"]);
        const std::size_t length = buffer["byteLength"].natural();
        if (length > bytes.size()) {
            buffer.fail(join("is truncated: it has ", bytes.size(), " of ", length, " bytes."));
        }
        buffers_[index] = bytes.first(length);
    }
    return buffers_[index];
}

Bytes Asset::uri_bytes(const Json& uri) {
    const auto [entry, is_new] = uris_.try_emplace(uri.text());
    if (is_new) entry->second = read_uri(uri, folder_of(path_));
    return entry->second;
}

}  // namespace viewer::gltf
