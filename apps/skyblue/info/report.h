#pragma once

#include <skyblue/device.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace viewer {

/// One named value, spelt for people and for programs.
struct Fact {
    std::string_view key;  ///< In snake_case.
    std::string text;
    std::string json;
};

/// What an adapter can do through one API.
struct ApiReport {
    sky::Api api = sky::Api::automatic;
    std::string error{};  ///< Why there is no device. If so, the rest is empty.
    std::vector<Fact> capabilities{};
    std::vector<Fact> formats{};
};

struct AdapterReport {
    sky::Adapter adapter;
    std::vector<Fact> facts{};
    std::vector<sky::Output> outputs{};
    std::vector<ApiReport> apis{};
};

/// Tries each API on each adapter, or only those that `choice` names.
std::vector<AdapterReport> survey(const sky::DeviceDesc& choice);

std::string to_table(std::span<const AdapterReport> adapters, bool with_formats);
std::string to_json(std::span<const AdapterReport> adapters);

}  // namespace viewer
