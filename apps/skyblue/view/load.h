#pragma once

#include <future>
#include <optional>
#include <string>
#include <variant>

#include "scene/scene.h"
#include "support/progress.h"

namespace viewer {

/// A file to open.
struct Request {
    std::string path{};  ///< Empty is the built-in scene.
    std::optional<std::size_t> scene{};
    sky::Content content = sky::Content::color;
    bool as_light = false;  ///< It is a panorama to light scenes with.
};

/// A model or an image on its way to main memory, on a thread of its own. Dropping it cancels.
class Load {
public:
    using Result = std::variant<Scene, sky::Image>;

    explicit Load(Request request);
    Load(const Load&) = delete;
    Load& operator=(const Load&) = delete;
    ~Load() { progress_.cancel(); }

    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] bool ready() const;
    /// Waits for it, and throws if it failed. It may be asked again.
    [[nodiscard]] const Result& result() const { return result_.get(); }

private:
    Result run();

    Request request_;
    Progress progress_;
    std::shared_future<Result> result_;
};

}  // namespace viewer
