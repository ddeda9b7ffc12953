#include <array>
#include <charconv>

#include "info/report.h"
#include "support/json_tree.h"
#include "support/text.h"

namespace viewer {
namespace {

/// Items between brackets, each on a line of its own. No string holds a raw line break.
std::string block(char open, const std::vector<std::string>& items, char close) {
    std::string text(1, open);
    if (items.empty()) return text + close;
    for (const char letter : "\n" + separated(items, ",\n")) {
        text += letter;
        if (letter == '\n') text += "  ";
    }
    return text + '\n' + close;
}

std::string member(std::string_view key, const std::string& json) {
    return join(json_string(key), ": ", json);
}

void add_members(std::span<const Fact> facts, std::vector<std::string>& members) {
    for (const Fact& fact : facts) members.push_back(member(fact.key, fact.json));
}

template <class List, class Spell>
std::string array_of(const List& list, Spell spell) {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const auto& item : list) items.push_back(spell(item));
    return block('[', items, ']');
}

std::string mode_json(const sky::DisplayMode& mode) {
    std::array<char, 32> rate{};
    std::to_chars(rate.data(), &rate.back(), mode.refresh_rate);
    return join(R"({"width": )", mode.size.width, R"(, "height": )", mode.size.height,
                R"(, "refresh_rate": )", rate.data(), "}");
}

std::string output_json(const sky::Output& output) {
    return block('{',
                 {member("name", json_string(output.name)), member("x", join(output.desktop.x)),
                  member("y", join(output.desktop.y)), member("width", join(output.desktop.width)),
                  member("height", join(output.desktop.height)),
                  member("hdr", output.hdr ? "true" : "false"),
                  member("modes", array_of(output.modes, mode_json))},
                 '}');
}

std::string api_json(const ApiReport& report) {
    if (!report.error.empty()) return block('{', {member("error", json_string(report.error))}, '}');
    std::vector<std::string> members;
    std::vector<std::string> formats;
    add_members(report.capabilities, members);
    add_members(report.formats, formats);
    members.push_back(member("formats", block('{', formats, '}')));
    return block('{', members, '}');
}

std::string adapter_json(const AdapterReport& report) {
    std::vector members{member("name", json_string(report.adapter.name)),
                        member("index", join(report.adapter.index))};
    add_members(report.facts, members);
    members.push_back(member("outputs", array_of(report.outputs, output_json)));
    for (const ApiReport& api : report.apis) {
        members.push_back(member(to_string(api.api), api_json(api)));
    }
    return block('{', members, '}');
}

}  // namespace

std::string to_json(std::span<const AdapterReport> adapters) {
    return block('{', {member("adapters", array_of(adapters, adapter_json))}, '}') + "\n";
}

}  // namespace viewer
