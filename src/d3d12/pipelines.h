#pragma once

#include <vector>

#include "backend/objects.h"
#include "d3d12/library.h"

namespace sky::d3d12 {

/// A root signature, and where each of its parameters finds its argument.
struct RootSignature {
    struct Parameter {
        UINT root_index = 0;
        std::uint32_t source = 0;  ///< The index of the constants or of the table.
    };

    ComPtr<ID3D12RootSignature> signature;
    std::vector<Parameter> constants;
    std::vector<Parameter> tables;
    std::vector<Parameter> samplers;
    std::vector<Parameter> objects;
};

class Layout final : public backend::Layout {
public:
    std::shared_ptr<const RootSignature> root;
};

class Pipeline final : public backend::Pipeline {
public:
    ComPtr<ID3D12PipelineState> state;
    const RootSignature* root = nullptr;
    D3D_PRIMITIVE_TOPOLOGY topology = D3D_PRIMITIVE_TOPOLOGY_UNDEFINED;
};

}  // namespace sky::d3d12
