#include "support/json.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace viewer {
namespace {

/// The way from `root` to `target`. Only an error needs it, so values do not carry theirs.
std::string path_to(const nlohmann::json& root, const nlohmann::json* target) {
    struct Level {
        const nlohmann::json* parent;
        nlohmann::json::const_iterator child;
    };
    std::vector<Level> levels;
    if (&root != target) levels.push_back({&root, root.begin()});
    while (!levels.empty()) {
        const Level level = levels.back();
        if (level.child == level.parent->end()) {
            levels.pop_back();
            if (!levels.empty()) ++levels.back().child;
        } else if (&*level.child == target) {
            break;
        } else if (level.child->is_structured()) {
            levels.push_back({&*level.child, level.child->begin()});
        } else {
            ++levels.back().child;
        }
    }
    std::string path;
    for (const auto& [parent, child] : levels) {
        path += parent->is_array() ? join("[", child - parent->begin(), "]") : "." + child.key();
    }
    return path;
}

}  // namespace

Json Json::operator[](std::string_view key) const {
    if (value_ == nullptr) return *this;
    if (!value_->is_object()) expected("an object");
    const auto member = value_->find(key);
    const bool found = member != value_->end() && !member->is_null();
    return {file_, found ? &*member : nullptr, value_, key};
}

std::size_t Json::size() const {
    if (value_ == nullptr) return 0;
    if (!value_->is_array()) expected("an array");
    return value_->size();
}

Json Json::at(std::size_t index) const {
    if (index >= size()) expected(join("an array with an item ", index));
    return {file_, &(*value_)[index], nullptr, {}};
}

std::vector<Json> Json::items() const {
    std::vector<Json> list;
    list.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) list.push_back(at(i));
    return list;
}

float Json::number(std::optional<float> fallback) const {
    if (value_ == nullptr && fallback) return *fallback;
    if (value_ == nullptr || !value_->is_number()) expected("a number");
    const auto value = value_->get<double>();
    if (std::abs(value) > std::numeric_limits<float>::max()) expected("within a float's range");
    return static_cast<float>(value);
}

std::size_t Json::natural(std::optional<std::size_t> fallback) const {
    if (value_ == nullptr && fallback) return *fallback;
    // Small enough that a stride times a count, plus an offset, cannot overflow.
    constexpr double largest = 1e15;
    const double value = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
    if (value < 0 || value > largest || value != std::floor(value)) {
        expected("a whole number from 0 to 10^15");
    }
    return static_cast<std::size_t>(value);
}

std::string_view Json::text(std::optional<std::string_view> fallback) const {
    if (value_ == nullptr && fallback) return *fallback;
    if (value_ == nullptr || !value_->is_string()) expected("a string");
    return value_->get_ref<const std::string&>();
}

bool Json::flag() const {
    if (value_ == nullptr) return false;
    if (!value_->is_boolean()) expected("true or false");
    return value_->get<bool>();
}

void Json::read(std::span<float> values) const {
    if (value_ == nullptr) return;
    if (size() != values.size()) expected(join("an array of ", values.size(), " numbers"));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = at(i).number();
}

std::size_t Json::index_in(const Json& list) const {
    const std::size_t index = natural();
    if (index >= list.size()) {
        fail(join("is ", index, ", which is out of range: the length of '", list.key_, "' is ",
                  list.size(), "."));
    }
    return index;
}

std::string Json::where() const {
    const std::string path = value_ != nullptr ? path_to(*file_->root_, value_)
                                               : join(path_to(*file_->root_, ancestor_), ".", key_);
    return join(file_->name_, ": ", path.empty() ? "the file" : path.substr(1));
}

void Json::fail(std::string_view problem, sky::ErrorCode code) const {
    throw sky::Error(code, join(where(), " ", problem));
}

void Json::expected(std::string_view kind) const {
    fail(value_ == nullptr ? "is missing." : join("must be ", kind, "."));
}

JsonFile::JsonFile(Bytes utf8, std::string name) : name_(std::move(name)) {
    const auto* text = reinterpret_cast<const char*>(utf8.data());
    try {
        root_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text, text + utf8.size()));
    } catch (const nlohmann::json::exception& error) {
        // The parser's message starts with its own id, and ends with raw bytes of any length.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        cause = cause.substr(0, cause.find("; last read"));
        throw sky::Error(sky::ErrorCode::bad_file,
                         join(name_, ": is not valid JSON in UTF-8: ", cause, "."));
    }
}

JsonFile::~JsonFile() = default;

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace viewer
