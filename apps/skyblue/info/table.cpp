#include <algorithm>
#include <cmath>

#include "info/report.h"
#include "support/text.h"

namespace viewer {
namespace {

constexpr std::size_t column_width = 24;

std::string row(std::string_view label, const std::vector<std::string>& cells) {
    std::string line = join("  ", label);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        line.resize(std::max(line.size() + 1, column_width * (i + 1)), ' ');
        line += cells[i];
    }
    return line + "\n";
}

std::string label_of(const Fact& fact) {
    std::string label(fact.key);
    std::ranges::replace(label, '_', ' ');
    return label;
}

/// "60 Hz" or "59.94 Hz".
std::string hertz(double rate) {
    if (rate <= 0) return "unknown rate";
    const long hundredths = std::lround(rate * 100);
    const std::string decimals = join(100 + (hundredths % 100)).substr(1);
    return join(hundredths / 100, decimals == "00" ? "" : "." + decimals, " Hz");
}

std::string output_rows(const sky::Output& output) {
    const sky::Rect& place = output.desktop;
    std::string text = join("\n  Output ", output.name, ": ", place.width, "x", place.height,
                            " at ", place.x, ", ", place.y, output.hdr ? ", HDR\n" : "\n");
    // One row for each size, with its rates.
    for (auto mode = output.modes.begin(); mode != output.modes.end();) {
        const sky::Size size = mode->size;
        std::vector<std::string> rates;
        for (; mode != output.modes.end() && mode->size == size; ++mode) {
            rates.push_back(hertz(mode->refresh_rate));
        }
        text += row(join("  ", size.width, "x", size.height), {separated(rates, ", ")});
    }
    return text;
}

/// One column for each API that works.
std::string capability_rows(std::span<const ApiReport> apis) {
    std::string errors;
    std::vector<std::string> heads;
    std::vector<std::pair<std::string, std::vector<std::string>>> rows;
    for (const ApiReport& report : apis) {
        if (!report.error.empty()) {
            errors += join("\n  No ", to_string(report.api), ": ", report.error, "\n");
            continue;
        }
        heads.emplace_back(to_string(report.api));
        rows.resize(report.capabilities.size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i].first = label_of(report.capabilities[i]);
            rows[i].second.push_back(report.capabilities[i].text);
        }
    }
    std::string text = heads.empty() ? "" : "\n" + row("", heads);
    for (const auto& [label, cells] : rows) text += row(label, cells);
    return text + errors;
}

std::string format_rows(const ApiReport& report) {
    if (report.formats.empty()) return {};
    std::string text = join("\n  Formats on ", to_string(report.api), "\n");
    for (const Fact& format : report.formats) text += row(join("  ", format.key), {format.text});
    return text;
}

}  // namespace

std::string to_table(std::span<const AdapterReport> adapters, bool with_formats) {
    std::vector<std::string> sections;
    for (const AdapterReport& report : adapters) {
        std::string text = join("Adapter ", report.adapter.index, ": ", report.adapter.name, "\n");
        for (const Fact& fact : report.facts) text += row(label_of(fact), {fact.text});
        text += capability_rows(report.apis);
        for (const sky::Output& output : report.outputs) text += output_rows(output);
        for (const ApiReport& api : report.apis) text += with_formats ? format_rows(api) : "";
        sections.push_back(std::move(text));
    }
    return sections.empty() ? "There is no adapter.\n" : separated(sections, "\n");
}

}  // namespace viewer
