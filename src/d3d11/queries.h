#pragma once

#include <vector>

#include "d3d11/device.h"

namespace sky::d3d11 {

/// The queries of one type in one list.
class Queries {
public:
    Queries(Device& device, D3D11_QUERY type) : device_(device), type_(type) {}

    void reserve(std::uint32_t count) {
        while (queries_.size() < count) queries_.push_back(device_.create_query(type_));
    }
    void begin(std::uint32_t index) const { device_.context()->Begin(queries_[index].Get()); }
    void end(std::uint32_t index) const { device_.context()->End(queries_[index].Get()); }

    /// The result of a query in a list that has finished.
    template <class Result>
    [[nodiscard]] Result read(std::size_t index) const {
        Result result{};
        device_.read_query(queries_[index].Get(), &result, sizeof(result));
        return result;
    }

private:
    Device& device_;
    D3D11_QUERY type_;
    std::vector<ComPtr<ID3D11Query>> queries_;
};

}  // namespace sky::d3d11
