#pragma once

#include <skyblue/adapter.h>

#include <optional>
#include <string>
#include <string_view>

namespace bench {

/// One cost of Skyblue, beside those of other ways to do the same.
struct Row {
    std::string name;  ///< Needs no escaping in JSON, nor does the unit.
    std::string_view unit;
    double value = 0;
    double baseline = 0;
    std::optional<double> limit{};
};

/// Writes rows to standard output as they come: as a table, or as a JSON list that the destructor
/// closes.
class Report {
public:
    Report(sky::Api api, std::string_view adapter, bool json);
    Report(const Report&) = delete;
    Report& operator=(const Report&) = delete;
    ~Report();

    void add(const Row& row);

private:
    std::string api_;
    bool json_;
    bool empty_ = true;
};

}  // namespace bench
