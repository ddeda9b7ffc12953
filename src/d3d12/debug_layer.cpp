#include "d3d12/debug_layer.h"

#include <skyblue/log.h>

#include <atomic>

#include "backend/info_queue.h"
#include "d3d12/dred.h"

namespace sky::d3d12 {
namespace {

struct Process {
    std::mutex mutex;  ///< Held while a session starts.
    std::atomic<int> sessions = 0;
    std::atomic<bool> lost_a_device = false;
    bool has_layer = false;
};

Process& process() {
    static Process instance;
    return instance;
}

void enable_layer(const DebugOptions& options, PFN_D3D12_GET_DEBUG_INTERFACE get_interface) {
    ComPtr<ID3D12Debug> debug;
    if (FAILED(get_interface(IID_PPV_ARGS(&debug)))) {
        backend::log_missing_debug_layer(Api::d3d12);
    } else if (process().sessions == 0) {
        debug->EnableDebugLayer();
        ComPtr<ID3D12Debug1> newer;
        if (SUCCEEDED(debug.As(&newer)))
            newer->SetEnableGPUBasedValidation(options.gpu_validation ? TRUE : FALSE);
        process().has_layer = true;
    } else if (!process().has_layer) {
        log(Severity::warning,
            "The D3D12 debug layer stays off, since turning it on would remove the Device that "
            "exists. Ask for it in the first Device.");
    }
}

}  // namespace

DebugSession::DebugSession(const DebugOptions& options,
                           PFN_D3D12_GET_DEBUG_INTERFACE get_interface) {
    const std::scoped_lock lock(process().mutex);
    if (options.layer) enable_layer(options, get_interface);
    if (options.layer || process().lost_a_device) enable_dred(get_interface);
    ++process().sessions;
}

DebugSession::~DebugSession() { --process().sessions; }

void DebugSession::note_loss() { process().lost_a_device = true; }

std::unique_ptr<backend::DebugLayer> open_debug_layer(IUnknown* device,
                                                      const DebugOptions& options) {
    ComPtr<ID3D12InfoQueue> queue;
    if (FAILED(device->QueryInterface(IID_PPV_ARGS(&queue)))) return nullptr;
    std::vector noise{
        // A target is made before anyone knows what it will be cleared to.
        D3D12_MESSAGE_ID_CLEARRENDERTARGETVIEW_MISMATCHINGCLEARVALUE,
        D3D12_MESSAGE_ID_CLEARDEPTHSTENCILVIEW_MISMATCHINGCLEARVALUE,
        // One shader may serve a colour pass and a depth-only pass.
        D3D12_MESSAGE_ID_CREATEGRAPHICSPIPELINESTATE_RENDERTARGETVIEW_NOT_SET,
        // A barrier between two copies to one place is a transition there and back.
        D3D12_MESSAGE_ID_RESOURCE_BARRIER_DUPLICATE_SUBRESOURCE_TRANSITIONS,
        // A readback buffer holds one result, so all of it is read.
        D3D12_MESSAGE_ID_MAP_INVALID_NULLRANGE,
        // The report of live objects needs the device.
        D3D12_MESSAGE_ID_LIVE_DEVICE,
    };
    const auto report_live_objects = [queue] {
        // Devices on one adapter are one native device, so the last one reports for all.
        ComPtr<ID3D12DebugDevice> debug;
        if (process().sessions > 1 || FAILED(queue.As(&debug))) return;
        static_cast<void>(
            debug->ReportLiveDeviceObjects(D3D12_RLDO_DETAIL | D3D12_RLDO_IGNORE_INTERNAL));
    };
    return std::make_unique<
        backend::InfoQueue<ID3D12InfoQueue, D3D12_INFO_QUEUE_FILTER, D3D12_MESSAGE>>(
        Api::d3d12, queue, options, std::move(noise), report_live_objects);
}

}  // namespace sky::d3d12
