#include "view/load.h"

#include <skyblue/error.h>

#include "gltf/load.h"
#include "scene/island.h"

namespace viewer {

Load::Load(Request request)
    : request_(std::move(request)), result_(std::async(std::launch::async, &Load::run, this)) {}

bool Load::ready() const {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Load::Result Load::run() {
    const std::string& path = request_.path;
    if (path.empty() && !request_.as_light) return island_scene();
    try {
        const std::vector<std::byte> file = read_file(path);
        if (!request_.as_light && gltf::is_gltf(file, path)) {
            return gltf::load(file, path, request_.scene, progress_);
        }
        progress_.begin("Decoding", 1);
        return sky::decode_image(file, request_.content, path);
    } catch (const std::bad_alloc&) {
        throw sky::Error(sky::ErrorCode::out_of_memory,
                         path + ": there is not enough memory for it.");
    }
}

}  // namespace viewer
