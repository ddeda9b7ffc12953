#include <skyblue/options.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/numbers.h"
#include "base/text.h"

namespace sky {
namespace {

[[noreturn]] void refuse_value(std::string_view option, std::string_view value,
                               std::string_view expected) {
    fail(ErrorCode::invalid_argument, option, " takes ", expected, ", not \"", value, "\".");
}

void set_api(Options& options, std::string_view value) {
    for (const Api api : {Api::automatic, Api::d3d12, Api::d3d11}) {
        if (to_lower(value) != to_string(api)) continue;
        options.device.api = api;
        return;
    }
    refuse_value("--api", value, "d3d12 or d3d11");
}

void set_adapter(Options& options, std::string_view value) { options.device.adapter = value; }

void set_size(Options& options, std::string_view value) {
    const std::size_t cross = std::min(value.find_first_of("xX"), value.size());
    const auto side = [&](std::string_view digits) {
        const std::uint64_t pixels = parse_whole_number(digits).value_or(0);
        if (pixels == 0 || pixels > max_texture_size) {
            refuse_value(
                "--size", value,
                concat("WIDTHxHEIGHT such as 1280x720, each from 1 to ", max_texture_size));
        }
        return static_cast<std::uint32_t>(pixels);
    };
    options.size = {side(value.substr(0, cross)),
                    side(value.substr(std::min(cross + 1, value.size())))};
}

std::string antialiasing_names() {
    std::string names;
    for (const AA mode : antialiasing_modes) {
        names += concat(names.empty() ? "" : ", ", to_string(mode));
    }
    return names;
}

void set_antialiasing(Options& options, std::string_view value) {
    const std::optional<AA> mode = parse_antialiasing(to_lower(value));
    if (!mode) refuse_value("--aa", value, concat("one of ", antialiasing_names()));
    options.antialiasing = *mode;
}

void set_frames(Options& options, std::string_view value) {
    options.frames = parse_whole_number(value).value_or(0);
    if (options.frames == 0) refuse_value("--frames", value, "a whole number from 1 up");
}

void set_out(Options& options, std::string_view value) { options.out = value; }

struct StandardOption {
    std::string_view name;
    std::string_view placeholder;
    void (*apply)(Options&, std::string_view value);
};

constexpr auto standard_options = std::to_array<StandardOption>({
    {"--api", "API", set_api},
    {"--adapter", "ADAPTER", set_adapter},
    {"--size", "WxH", set_size},
    {"--aa", "MODE", set_antialiasing},
    {"--frames", "N", set_frames},
    {"--out", "PNG", set_out},
});

}  // namespace

void take_standard_options(std::vector<std::string>& arguments, Options& options) {
    std::vector<std::string> own;
    auto next = arguments.begin();
    while (next != arguments.end() && *next != "--") {
        const std::string_view argument = *next++;
        const std::string_view name = argument.substr(0, argument.find('='));
        const auto option = std::ranges::find(standard_options, name, &StandardOption::name);
        if (option == standard_options.end()) {
            own.emplace_back(argument);
            continue;
        }
        std::string_view value;
        if (name != argument) {
            value = argument.substr(name.size() + 1);
        } else if (next != arguments.end() && !next->starts_with("--")) {
            value = *next++;
        }
        if (value.empty()) {
            fail(ErrorCode::invalid_argument, name, " needs a value: ", name, " ",
                 option->placeholder, ". See --help.");
        }
        option->apply(options, value);
    }
    own.insert(own.end(), next, arguments.end());
    arguments = std::move(own);
}

std::string_view standard_options_help() {
    static const std::string help = concat(
        "  --api API          d3d12 or d3d11; by default d3d12 where there is one\n"
        "  --adapter ADAPTER  an index, part of a name, luid:HEX or warp; by default the fastest\n"
        "  --size WxH         the size of the picture in pixels\n"
        "  --aa MODE          anti-aliasing: ",
        antialiasing_names(),
        "\n"
        "  --frames N         exit after N frames\n"
        "  --out PNG          render with no window, 1/60 s a frame, and save the last frame\n"
        "  --help             print this text\n");
    return help;
}

}  // namespace sky
