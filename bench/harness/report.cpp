#include "harness/report.h"

#include <array>
#include <cstdio>

namespace bench {
namespace {

// At least three significant digits, and no exponent.
std::string spell_figure(std::optional<double> figure) {
    if (!figure) return "";
    int decimals = 0;
    for (double scaled = *figure; scaled > 0 && scaled < 100 && decimals < 6; scaled *= 10)
        ++decimals;
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*f", decimals, *figure);
    return text.data();
}

std::string spell_ratio(double value, std::optional<double> other) {
    return other && *other > 0 ? spell_figure(value / *other) : "";
}

void print_cells(const std::array<std::string, 7>& cells) {
    std::printf("%-32s %9s %9s %9s  %-12s %9s %9s\n", cells[0].c_str(), cells[1].c_str(),
                cells[2].c_str(), cells[3].c_str(), cells[4].c_str(), cells[5].c_str(),
                cells[6].c_str());
}

}  // namespace

Report::Report(sky::Api api, std::string_view adapter, bool json)
    : api_(to_string(api)), json_(json) {
    if (json_) {
        std::fputs("[", stdout);
        return;
    }
    std::printf("%s on %s\n\n", api_.c_str(), std::string(adapter).c_str());
    print_cells({"benchmark", "skyblue", "baseline", "limit", "unit", "/baseline", "/limit"});
}

Report::~Report() {
    if (json_) std::fputs("\n]\n", stdout);
}

void Report::add(const Row& row) {
    const std::string unit(row.unit);
    if (json_) {
        std::printf(R"(%s  {"name": "%s", "api": "%s", "value": %.6g, "baseline": %.6g, )",
                    empty_ ? "\n" : ",\n", row.name.c_str(), api_.c_str(), row.value, row.baseline);
        if (row.limit) std::printf(R"("limit": %.6g, )", *row.limit);
        std::printf(R"("unit": "%s"})", unit.c_str());
    } else {
        print_cells({row.name, spell_figure(row.value), spell_figure(row.baseline),
                     spell_figure(row.limit), unit, spell_ratio(row.value, row.baseline),
                     spell_ratio(row.value, row.limit)});
    }
    empty_ = false;
    std::fflush(stdout);
}

}  // namespace bench
