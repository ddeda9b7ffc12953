#include "d3d12/dred.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>
#include <vector>

#include "base/text.h"
#include "platform/unicode.h"

namespace sky::d3d12 {
namespace {

constexpr std::size_t most_nodes = 16;
constexpr UINT history_size = 65536;  // DRED keeps a list's commands in a ring of this size.

std::string debug_name(const char* narrow, const wchar_t* wide) {
    if (wide != nullptr) return platform::to_utf8(wide);
    return narrow != nullptr ? narrow : "unnamed";
}

std::string operation_name(D3D12_AUTO_BREADCRUMB_OP operation) {
    constexpr std::array names{"SetMarker",
                               "BeginEvent",
                               "EndEvent",
                               "DrawInstanced",
                               "DrawIndexedInstanced",
                               "ExecuteIndirect",
                               "Dispatch",
                               "CopyBufferRegion",
                               "CopyTextureRegion",
                               "CopyResource",
                               "CopyTiles",
                               "ResolveSubresource",
                               "ClearRenderTargetView",
                               "ClearUnorderedAccessView",
                               "ClearDepthStencilView",
                               "ResourceBarrier",
                               "ExecuteBundle",
                               "Present",
                               "ResolveQueryData"};
    const auto number = static_cast<std::size_t>(operation);
    return number < names.size() ? names.at(number) : concat("operation ", number);
}

// The scopes that were open at a command, outermost first. Only DRED 1.2 has their names.
std::string open_scopes(const D3D12_AUTO_BREADCRUMB_NODE1& list, UINT command) {
    if (list.BreadcrumbCount > history_size) return {};
    std::vector<UINT> open;
    for (UINT i = 0; i <= command; ++i) {
        const D3D12_AUTO_BREADCRUMB_OP operation = list.pCommandHistory[i];
        if (operation == D3D12_AUTO_BREADCRUMB_OP_BEGINEVENT) open.push_back(i);
        if (operation == D3D12_AUTO_BREADCRUMB_OP_ENDEVENT && i < command && !open.empty())
            open.pop_back();
    }
    std::string path;
    for (const auto& context : std::span(list.pBreadcrumbContexts, list.BreadcrumbContextsCount)) {
        if (!std::ranges::binary_search(open, context.BreadcrumbIndex)) continue;
        path += concat(path.empty() ? ", in '" : " > '",
                       debug_name(nullptr, context.pContextString), "'");
    }
    return path;
}

std::string open_scopes(const D3D12_AUTO_BREADCRUMB_NODE& /*list*/, UINT /*command*/) { return {}; }

template <class Node>
std::string describe_lists(const Node* list) {
    std::string lines;
    for (std::size_t shown = 0; list != nullptr && shown < most_nodes; list = list->pNext) {
        if (list->pLastBreadcrumbValue == nullptr || list->pCommandHistory == nullptr) continue;
        const UINT done = *list->pLastBreadcrumbValue;
        if (done >= list->BreadcrumbCount) continue;
        ++shown;
        lines += concat("\n  A list on '",
                        debug_name(list->pCommandQueueDebugNameA, list->pCommandQueueDebugNameW),
                        "' finished ", done, " of ", list->BreadcrumbCount, " commands.");
        if (list->BreadcrumbCount - done > history_size) continue;
        lines +=
            concat(" The next was ", operation_name(list->pCommandHistory[done % history_size]),
                   open_scopes(*list, done), ".");
    }
    return lines;
}

std::string describe_allocations(std::string_view heading, const D3D12_DRED_ALLOCATION_NODE* node) {
    std::string line;
    for (std::size_t shown = 0; node != nullptr && shown < most_nodes; node = node->pNext) {
        line += concat(shown++ == 0 ? heading : ", ", "'",
                       debug_name(node->ObjectNameA, node->ObjectNameW), "'");
    }
    return line;
}

std::string describe_breadcrumbs(const ComPtr<ID3D12DeviceRemovedExtendedData>& dred) {
    ComPtr<ID3D12DeviceRemovedExtendedData1> newer;
    D3D12_DRED_AUTO_BREADCRUMBS_OUTPUT1 named{};
    if (SUCCEEDED(dred.As(&newer)) && SUCCEEDED(newer->GetAutoBreadcrumbsOutput1(&named)))
        return describe_lists(named.pHeadAutoBreadcrumbNode);
    D3D12_DRED_AUTO_BREADCRUMBS_OUTPUT plain{};
    if (FAILED(dred->GetAutoBreadcrumbsOutput(&plain))) return {};
    return describe_lists(plain.pHeadAutoBreadcrumbNode);
}

std::string describe_page_fault(const ComPtr<ID3D12DeviceRemovedExtendedData>& dred) {
    D3D12_DRED_PAGE_FAULT_OUTPUT fault{};
    if (FAILED(dred->GetPageFaultAllocationOutput(&fault)) || fault.PageFaultVA == 0) return {};
    std::array<char, 20> address{};
    std::snprintf(address.data(), address.size(), "0x%llX",
                  static_cast<unsigned long long>(fault.PageFaultVA));
    return concat(
        "\n  The GPU faulted at the address ", address.data(), ".",
        describe_allocations("\n  Alive there: ", fault.pHeadExistingAllocationNode),
        describe_allocations("\n  Lately freed there: ", fault.pHeadRecentFreedAllocationNode));
}

}  // namespace

void enable_dred(PFN_D3D12_GET_DEBUG_INTERFACE get_interface) {
    ComPtr<ID3D12DeviceRemovedExtendedDataSettings> settings;
    if (FAILED(get_interface(IID_PPV_ARGS(&settings)))) return;
    settings->SetAutoBreadcrumbsEnablement(D3D12_DRED_ENABLEMENT_FORCED_ON);
    settings->SetPageFaultEnablement(D3D12_DRED_ENABLEMENT_FORCED_ON);
    ComPtr<ID3D12DeviceRemovedExtendedDataSettings1> newer;
    if (SUCCEEDED(settings.As(&newer)))
        newer->SetBreadcrumbContextEnablement(D3D12_DRED_ENABLEMENT_FORCED_ON);
}

std::string describe_removal(IUnknown* device) {
    ComPtr<ID3D12DeviceRemovedExtendedData> dred;
    if (FAILED(device->QueryInterface(IID_PPV_ARGS(&dred)))) return {};
    return describe_breadcrumbs(dred) + describe_page_fault(dred);
}

}  // namespace sky::d3d12
