#include "d3d11/debug_layer.h"

#include <bit>

#include "backend/info_queue.h"

namespace sky::d3d11 {

HRESULT create_with_debug_layer(const DebugOptions& options,
                                const std::function<HRESULT(UINT flags)>& create) {
    if (!options.layer) return create(0);
    const HRESULT with_layer = create(D3D11_CREATE_DEVICE_DEBUG);
    // Without the layer, some versions of Windows say no more than E_FAIL.
    if (with_layer != DXGI_ERROR_SDK_COMPONENT_MISSING && with_layer != E_FAIL) return with_layer;
    const HRESULT without = create(0);
    if (SUCCEEDED(without)) backend::log_missing_debug_layer(Api::d3d11);
    return without;
}

std::unique_ptr<backend::DebugLayer> open_debug_layer(IUnknown* device,
                                                      const DebugOptions& options) {
    ComPtr<ID3D11InfoQueue> queue;
    if (FAILED(device->QueryInterface(IID_PPV_ARGS(&queue)))) return nullptr;
    std::vector noise{
        // Equal state objects are one object, which each pipeline names anew.
        D3D11_MESSAGE_ID_SETPRIVATEDATA_CHANGINGPARAMS,
        // One shader may serve a colour pass and a depth-only pass.
        D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET,
        // The report of live objects needs the device.
        D3D11_MESSAGE_ID_LIVE_DEVICE,
    };
    const auto report_live_objects = [queue] {
        constexpr int ignore_internal = 4;  // MinGW's headers lack D3D11_RLDO_IGNORE_INTERNAL.
        ComPtr<ID3D11Debug> debug;
        if (FAILED(queue.As(&debug))) return;
        static_cast<void>(debug->ReportLiveDeviceObjects(
            std::bit_cast<D3D11_RLDO_FLAGS>(D3D11_RLDO_DETAIL | ignore_internal)));
    };
    return std::make_unique<
        backend::InfoQueue<ID3D11InfoQueue, D3D11_INFO_QUEUE_FILTER, D3D11_MESSAGE>>(
        Api::d3d11, queue, options, std::move(noise), report_live_objects);
}

}  // namespace sky::d3d11
