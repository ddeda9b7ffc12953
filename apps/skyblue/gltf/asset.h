#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/json.h"

namespace viewer::gltf {

/// A .gltf or .glb file: its JSON, and the bytes that it refers to, which are read on first use.
class Asset {
public:
    /// `file` is the content of the file at `path`, and must outlive the asset.
    Asset(Bytes file, const std::string& path) : Asset(split(file, path), path) {}

    /// A member of the top level, such as "nodes".
    Json operator[](std::string_view key) const { return json_.root()[key]; }

    [[nodiscard]] const std::string& path() const { return path_; }

    /// The bytes of an item of "bufferViews".
    Bytes view_bytes(const Json& view);
    /// The encoded bytes of an item of "images".
    Bytes image_bytes(const Json& image);

private:
    struct Chunks {
        Bytes json;
        Bytes binary{};
    };

    static Chunks split(Bytes file, const std::string& path);
    Asset(const Chunks& chunks, const std::string& path);

    Bytes buffer_bytes(std::size_t index);
    Bytes uri_bytes(const Json& uri);

    JsonFile json_;
    Bytes binary_chunk_;
    std::string path_;
    std::vector<Bytes> buffers_;
    std::map<std::string_view, std::vector<std::byte>> uris_;
};

/// Whether a file starts as a .glb does.
bool is_glb(Bytes file);

}  // namespace viewer::gltf
