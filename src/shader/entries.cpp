#include "shader/entries.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace sky::shader {
namespace {

using Names = std::vector<std::string_view>;

// How well a function says that it starts a stage.
enum class Fit : std::uint8_t {
    none,
    barely,  // Any name, but an attribute or SV_Target tells
    partly,  // SkyVS, ps_shadow, ColorPixelShader
    wholly,  // vs, VSMain, main_ps, frag, VertexShaderFunction
};

Names words_for(Stage stage) {
    switch (stage) {
        case Stage::vertex: return {"vs", "vertex", "vert", "vshader"};
        case Stage::hull: return {"hs", "hull"};
        case Stage::domain: return {"ds", "domain"};
        case Stage::geometry: return {"gs", "geometry", "geom"};
        case Stage::pixel: return {"ps", "pixel", "frag", "fragment", "fs", "pshader"};
        case Stage::compute: return {"cs", "compute", "main"};
    }
    return {};
}

// In lower case: "RenderVSMain_2" gives render, vs, main, 2.
std::vector<std::string> split_words(std::string_view name) {
    const auto within = [&](std::size_t i, char first, char last) {
        return i < name.size() && name[i] >= first && name[i] <= last;
    };
    std::vector<std::string> words(1);
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool capital_starts_word =
            i > 0 && within(i, 'A', 'Z') && (!within(i - 1, 'A', 'Z') || within(i + 1, 'a', 'z'));
        const bool number_starts = i > 0 && within(i, '0', '9') && !within(i - 1, '0', '9');
        if (name[i] == '_' || capital_starts_word || number_starts) words.emplace_back();
        if (name[i] != '_') words.back() += to_lower(name.substr(i, 1));
    }
    std::erase(words, "");
    return words;
}

Fit fit_of(const Function& function, Stage stage) {
    const bool has_attribute = stage != Stage::vertex && stage != Stage::pixel;
    if (function.stage != (has_attribute ? std::optional(stage) : std::nullopt)) return Fit::none;

    std::string plain = to_lower(function.name);
    std::erase(plain, '_');
    const std::vector<std::string> words = split_words(function.name);
    const bool looks_like_pixel = stage == Stage::pixel && function.gives_color && !function.called;
    Fit fit = has_attribute || looks_like_pixel ? Fit::barely : Fit::none;
    for (const std::string_view word : words_for(stage)) {
        // A helper may well be called `pixel` or `blend_vertex`, but hardly `vs`.
        if (function.called && word.size() > 2) continue;
        for (const char* ending : {"", "main", "shader", "shadermain", "shaderfunction"}) {
            if (plain == concat(word, ending) || plain == concat("main", word)) return Fit::wholly;
        }
        const auto found = std::ranges::find(words, word);
        if (found == words.end() || function.called) continue;
        const bool before_shader = found + 1 != words.end() && found[1] == "shader";
        if (!has_attribute && (word.size() == 2 || before_shader)) fit = Fit::partly;
    }
    return fit;
}

std::string list_of(const Names& names) {
    constexpr std::size_t most = 12;
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
        text += concat(i == 0 ? "" : ", ", names[i]);
    }
    return names.size() > most ? text + " and more" : text;
}

template <class Predicate>
Names names_where(std::span<const Function> functions, const Predicate& wanted) {
    Names names;
    for (const Function& function : functions) {
        if (wanted(function) && std::ranges::find(names, function.name) == names.end()) {
            names.emplace_back(function.name);
        }
    }
    return names;
}

// Empty if no function fits that well.
std::string find_entry(std::span<const Function> functions, Stage stage, Fit least,
                       std::string_view shader) {
    for (const Fit fit : {Fit::wholly, Fit::partly, Fit::barely}) {
        if (fit < least) break;
        const Names names = names_where(
            functions, [&](const Function& function) { return fit_of(function, stage) == fit; });
        if (names.size() > 1) {
            fail(ErrorCode::shader_compile, shader, ": the ", stage_name(stage),
                 " shader could be any of ", list_of(names),
                 ". Name the entry of each stage, as in .entries = {.", stage_name(stage), " = \"",
                 names.front(), "\"}.");
        }
        if (!names.empty()) return std::string(names.front());
    }
    return {};
}

std::string describe_functions(std::span<const Function> functions) {
    const Names names =
        names_where(functions, [](const Function& function) { return !function.called; });
    return names.empty() ? "It defines no function." : concat("It defines ", list_of(names), ".");
}

Entries discover_entries(std::span<const Function> functions, std::string_view shader) {
    Entries found;
    found.vertex = find_entry(functions, Stage::vertex, Fit::wholly, shader);
    // Beside a plain `vs`, a `shadow_gs` belongs to some other pipeline.
    const Fit optional_fit = found.vertex.empty() ? Fit::barely : Fit::wholly;
    found.vertex = find_entry(functions, Stage::vertex, Fit::partly, shader);
    if (found.vertex.empty()) {
        found.compute = find_entry(functions, Stage::compute, Fit::barely, shader);
        if (!found.compute.empty()) return found;
        fail(ErrorCode::shader_compile, shader, ": there is no vertex or compute entry. ",
             describe_functions(functions),
             " Call the entries vs and ps, or name them, as in .entries = {.vertex = \"...\", "
             ".pixel = \"...\"}. A compute entry needs [numthreads].");
    }
    found.hull = find_entry(functions, Stage::hull, optional_fit, shader);
    found.domain = find_entry(functions, Stage::domain, optional_fit, shader);
    found.geometry = find_entry(functions, Stage::geometry, optional_fit, shader);
    found.pixel = find_entry(functions, Stage::pixel, Fit::barely, shader);
    return found;
}

}  // namespace

Entries choose_entries(const Entries& named, std::span<const Function> functions,
                       std::string_view shader) {
    bool any = false;
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        const std::string& entry = named.*entry_members[stage];
        if (entry.empty()) continue;
        any = true;
        if (std::ranges::find(functions, entry, &Function::name) != functions.end()) continue;
        const Names names = names_where(functions, [](const Function&) { return true; });
        const std::string_view nearest = nearest_name(entry, names);
        fail(ErrorCode::shader_compile, shader, ": the ", stage_name(static_cast<Stage>(stage)),
             " entry '", entry, "' is not defined. ",
             nearest.empty() ? describe_functions(functions)
                             : concat("Did you mean '", nearest, "'?"));
    }
    return any ? named : discover_entries(functions, shader);
}

}  // namespace sky::shader
