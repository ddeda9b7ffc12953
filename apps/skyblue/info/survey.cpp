#include <skyblue/error.h>

#include <array>
#include <charconv>

#include "info/report.h"
#include "support/json_tree.h"
#include "support/text.h"

namespace viewer {
namespace {

Fact flag_fact(std::string_view key, bool value) {
    return {key, value ? "yes" : "no", value ? "true" : "false"};
}

Fact count_fact(std::string_view key, std::uint64_t value) {
    return {key, join(value), join(value)};
}

Fact text_fact(std::string_view key, const std::string& value) {
    return {key, value, json_string(value)};
}

Fact memory_fact(std::string_view key, std::uint64_t bytes) {
    return {key, join(bytes >> 20, " MiB"), join(bytes)};
}

std::string hex(std::uint64_t value) {
    std::array<char, 16> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr};
}

Fact id_fact(std::string_view key, std::uint32_t id) { return {key, "0x" + hex(id), join(id)}; }

Fact samples_fact(const sky::Device& gpu) {
    std::vector<std::string> counts;
    std::vector<std::string> members;
    for (const std::uint32_t samples : {2U, 4U, 8U, 16U}) {
        const std::uint32_t levels = gpu.msaa_quality_levels(sky::Format::rgba8_srgb, samples);
        if (levels > 0) counts.push_back(join(samples, "x: ", levels));
        members.push_back(join("\"", samples, "\": ", levels));
    }
    return {"msaa_quality_levels", counts.empty() ? "none" : separated(counts, ", "),
            join("{", separated(members, ", "), "}")};
}

Fact format_fact(const sky::Device& gpu, const sky::FormatInfo& info) {
    const sky::FormatSupport support = gpu.support(info.format);
    const std::initializer_list<std::pair<const char*, bool>> uses{
        {"texture", support.texture},       {"filter", support.filter},
        {"target", support.target},         {"blend", support.blend},
        {"resolve", support.resolve},       {"write", support.write},
        {"read_write", support.read_write}, {"vertex", support.vertex}};
    std::vector<std::string> names;
    std::vector<std::string> strings;
    for (const auto& [name, supported] : uses) {
        if (!supported) continue;
        names.emplace_back(name);
        strings.push_back(json_string(name));
    }
    return {info.name, names.empty() ? "none" : separated(names, " "),
            join("[", separated(strings, ", "), "]")};
}

ApiReport report_on(const sky::Device& gpu) {
    const sky::Capabilities& can = gpu.capabilities();
    ApiReport report{.api = gpu.api()};
    report.capabilities = {
        text_fact("feature_level", join(can.feature_level.major, "_", can.feature_level.minor)),
        text_fact("shader_model", join(can.shader_model.major, ".", can.shader_model.minor)),
        count_fact("binding_tier", can.binding_tier),
        count_fact("heap_tier", can.heap_tier),
        count_fact("node_count", can.node_count),
        count_fact("writable_slots", can.writable_slots),
        flag_fact("unified_memory", can.unified_memory),
        flag_fact("tearing", can.tearing),
        flag_fact("bindless", can.bindless),
        flag_fact("async_queues", can.async_queues),
        flag_fact("residency", can.residency),
        memory_fact("memory_budget", gpu.memory_budget().budget),
        samples_fact(gpu)};
    for (const sky::FormatInfo& info : sky::all_formats()) {
        report.formats.push_back(format_fact(gpu, info));
    }
    return report;
}

AdapterReport report_on(const sky::Adapter& adapter, sky::DeviceDesc desc) {
    AdapterReport report{
        .adapter = adapter,
        .facts = {id_fact("vendor_id", adapter.vendor_id), id_fact("device_id", adapter.device_id),
                  text_fact("luid", hex(adapter.luid)), flag_fact("software", adapter.software),
                  memory_fact("dedicated_memory", adapter.dedicated_memory),
                  memory_fact("shared_memory", adapter.shared_memory)},
        .outputs = sky::list_outputs(adapter)};
    if (desc.adapter.empty()) desc.adapter = join(adapter.index);
    const sky::Api wanted = desc.api;
    for (const sky::Api api : {sky::Api::d3d12, sky::Api::d3d11}) {
        if (wanted != sky::Api::automatic && wanted != api) continue;
        desc.api = api;
        try {
            report.apis.push_back(report_on(sky::Device(desc)));
        } catch (const sky::Error& error) {
            report.apis.push_back({.api = api, .error = error.what()});
        }
    }
    return report;
}

}  // namespace

std::vector<AdapterReport> survey(const sky::DeviceDesc& choice) {
    const std::vector<sky::Adapter> adapters =
        choice.adapter.empty() ? sky::list_adapters() : std::vector{sky::Device(choice).adapter()};
    std::vector<AdapterReport> reports;
    reports.reserve(adapters.size());
    for (const sky::Adapter& adapter : adapters) reports.push_back(report_on(adapter, choice));
    return reports;
}

}  // namespace viewer
