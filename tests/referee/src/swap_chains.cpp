// DXGI swap chains on a D3D12 queue: the flip-model rules, and the state and life of back buffers.
#include "formats.h"
#include "removal.h"
#include "states.h"
#include "timeline.h"

namespace referee {
namespace {

using ChainSelf = IDXGISwapChain3;
IDXGISwapChain3Vtbl real_chain;
IDXGIFactory2Vtbl real_factory;

void check_buffers(const std::string& subject, const char* call, UINT count, DXGI_FORMAT format) {
    if (count < 2 || count > DXGI_MAX_SWAP_CHAIN_BUFFERS)
        report("SWAP-DESC", subject, "%s: expected 2 to 16 buffers, actual %u", call, count);
    if (format != DXGI_FORMAT_R8G8B8A8_UNORM && format != DXGI_FORMAT_B8G8R8A8_UNORM &&
        format != DXGI_FORMAT_R10G10B10A2_UNORM && format != DXGI_FORMAT_R16G16B16A16_FLOAT &&
        format != DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM)
        report("SWAP-DESC", subject, "%s: expected a flip-model format (none is sRGB), actual %s",
               call, format_name(format).c_str());
}

void check_creation(const Queue& queue, const DXGI_SWAP_CHAIN_DESC1& desc) {
    const char* subject = "new swap chain";
    const char* call = "CreateSwapChain";
    check_buffers(subject, call, desc.BufferCount, desc.Format);
    if (desc.SwapEffect != DXGI_SWAP_EFFECT_FLIP_DISCARD &&
        desc.SwapEffect != DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL)
        report("SWAP-DESC", subject, "%s: expected a FLIP swap effect, actual %d", call,
               desc.SwapEffect);
    if (desc.SampleDesc.Count != 1)
        report("SWAP-DESC", subject, "%s: expected 1 sample, actual %u", call,
               desc.SampleDesc.Count);
    if (queue.type != D3D12_COMMAND_LIST_TYPE_DIRECT)
        report("SWAP-DESC", subject, "%s: expected a direct queue, actual %s", call,
               list_type_name(queue.type));
}

// Wine counts only the application's references to a back buffer.
ULONG references_to(const Resource& buffer) {
    auto com = static_cast<IUnknown*>(buffer.pointer);
    com->lpVtbl->AddRef(com);
    return com->lpVtbl->Release(com);
}

bool check_buffers_idle(const SwapChain& chain, const char* action) {
    for (auto& [index, buffer] : chain.buffers)
        if (!check_idle(*buffer, buffer->last_uses, "LIFE-RELEASE", action)) return false;
    return true;
}

void drop_buffers(SwapChain& chain) {
    for (auto& [index, buffer] : chain.buffers) {
        buffer->swap_chain = nullptr;
        forget(*buffer);
    }
    chain.buffers.clear();
}

void update_current(ChainSelf* self) {
    UINT index = self->lpVtbl->GetCurrentBackBufferIndex(self);
    if (Lock lock; auto chain = find<SwapChain>(self)) chain->current = index;
}

HRESULT WINAPI GetBuffer(ChainSelf* self, UINT index, REFIID iid, void** out) {
    HRESULT result = real_chain.GetBuffer(self, index, iid, out);
    Lock lock;
    auto chain = find<SwapChain>(self);
    if (chain && created(result, out) && !chain->buffers.contains(index)) {
        auto buffer = track_resource(*out, chain->device->pointer, state::common, false);
        buffer->kind = "back buffer";
        buffer->swap_chain = chain;
        buffer->back_buffer_index = index;
        chain->buffers[index] = buffer;
    }
    return result;
}

void check_present(const SwapChain& chain, UINT interval, UINT flags) {
    if ((flags & DXGI_PRESENT_ALLOW_TEARING) &&
        (interval != 0 || !(chain.flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING)))
        report("SWAP-PRESENT", chain.label(),
               "Present with ALLOW_TEARING: expected interval 0 on a chain created for tearing, "
               "actual interval %u, "
               "chain flags 0x%x",
               interval, chain.flags);
    if (interval > 4)
        report("SWAP-PRESENT", chain.label(),
               "Present: expected an interval of at most 4, actual %u", interval);
    if (auto buffer = chain.buffers.find(chain.current);
        buffer != chain.buffers.end() && !(flags & DXGI_PRESENT_TEST))
        enqueue_steps(*chain.queue,
                      {Step{.kind = Step::present, .resource = buffer->second, .what = "Present"}});
}

template <class Call>
HRESULT present(ChainSelf* self, UINT interval, UINT flags, Call call) {
    if (InternalCalls::depth) return call();
    if (is_removed(self)) return DXGI_ERROR_DEVICE_REMOVED;
    if (Lock lock; auto chain = find<SwapChain>(self)) check_present(*chain, interval, flags);
    InternalCalls internal;
    HRESULT result = call();
    update_current(self);
    return result;
}

HRESULT WINAPI Present(ChainSelf* self, UINT interval, UINT flags) {
    return present(self, interval, flags,
                   [&] { return real_chain.Present(self, interval, flags); });
}

HRESULT WINAPI Present1(ChainSelf* self, UINT interval, UINT flags,
                        const DXGI_PRESENT_PARAMETERS* parameters) {
    return present(self, interval, flags,
                   [&] { return real_chain.Present1(self, interval, flags, parameters); });
}

void check_resize(const SwapChain& chain, UINT count, DXGI_FORMAT format, UINT flags) {
    // A zero keeps the present value, which has been checked.
    check_buffers(chain.label(), "ResizeBuffers", count ? count : 2,
                  format ? format : DXGI_FORMAT_R8G8B8A8_UNORM);
    UINT fixed =
        DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING | DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT;
    if ((flags ^ chain.flags) & fixed)
        report(
            "SWAP-RESIZE", chain.label(),
            "ResizeBuffers: expected the tearing and waitable flags of creation, 0x%x, actual 0x%x",
            chain.flags & fixed, flags & fixed);
    for (auto& [index, buffer] : chain.buffers)
        if (ULONG references = references_to(*buffer))
            report("SWAP-RESIZE", buffer->label(),
                   "ResizeBuffers: expected no references to it, actual %lu", references);
    check_buffers_idle(chain, "ResizeBuffers");
}

template <class Call>
HRESULT resize(ChainSelf* self, UINT count, DXGI_FORMAT format, UINT flags, Call call) {
    if (InternalCalls::depth) return call();
    if (is_removed(self)) return DXGI_ERROR_DEVICE_REMOVED;
    if (Lock lock; auto chain = find<SwapChain>(self)) check_resize(*chain, count, format, flags);
    InternalCalls internal;
    HRESULT result = call();
    if (Lock lock; auto chain = SUCCEEDED(result) ? find<SwapChain>(self) : nullptr)
        drop_buffers(*chain);
    update_current(self);
    return result;
}

HRESULT WINAPI ResizeBuffers(ChainSelf* self, UINT count, UINT width, UINT height,
                             DXGI_FORMAT format, UINT flags) {
    return resize(self, count, format, flags, [&] {
        return real_chain.ResizeBuffers(self, count, width, height, format, flags);
    });
}

HRESULT WINAPI ResizeBuffers1(ChainSelf* self, UINT count, UINT width, UINT height,
                              DXGI_FORMAT format, UINT flags, const UINT* nodes,
                              IUnknown* const* queues) {
    return resize(self, count, format, flags, [&] {
        return real_chain.ResizeBuffers1(self, count, width, height, format, flags, nodes, queues);
    });
}

// Wine's CreateSwapChain comes through here as well.
HRESULT WINAPI CreateSwapChainForHwnd(IDXGIFactory2* self, IUnknown* device, HWND window,
                                      const DXGI_SWAP_CHAIN_DESC1* desc,
                                      const DXGI_SWAP_CHAIN_FULLSCREEN_DESC* fullscreen,
                                      IDXGIOutput* output, IDXGISwapChain1** out) {
    Ref<Queue> queue;
    {
        Lock lock;
        queue = find<Queue>(device);
        if (queue && desc) check_creation(*queue, *desc);
    }
    if (is_removed(device)) return fail_removed(reinterpret_cast<void**>(out));

    InternalCalls internal;
    HRESULT result =
        real_factory.CreateSwapChainForHwnd(self, device, window, desc, fullscreen, output, out);
    if (!queue || FAILED(result)) return result;

    Lock lock;
    auto chain = std::make_shared<SwapChain>();
    chain->queue = queue;
    chain->flags = desc->Flags;
    track(*out, chain, queue->device->pointer);
    auto& vtable = vtable_of<IDXGISwapChain3Vtbl>(*out);
    REFEREE_HOOK(vtable, real_chain, GetBuffer);
    REFEREE_HOOK(vtable, real_chain, Present);
    REFEREE_HOOK(vtable, real_chain, Present1);
    REFEREE_HOOK(vtable, real_chain, ResizeBuffers);
    REFEREE_HOOK(vtable, real_chain, ResizeBuffers1);
    return result;
}

}  // namespace

bool SwapChain::on_final_release() {
    // A buffer that the application still holds lives on as an ordinary resource.
    for (auto& [index, buffer] : buffers)
        if (references_to(*buffer)) buffer->swap_chain = nullptr;
    std::erase_if(buffers, [](auto& entry) { return !entry.second->swap_chain; });
    check_buffers_idle(*this, "final Release of its swap chain");
    drop_buffers(*this);
    forget(*this);
    return true;
}

void hook_swap_chain_creation() {
    void* factory = nullptr;
    if (FAILED(CreateDXGIFactory1(IID_IDXGIFactory2, &factory))) return;
    {
        Lock lock;
        REFEREE_HOOK(vtable_of<IDXGIFactory2Vtbl>(factory), real_factory, CreateSwapChainForHwnd);
    }
    release(factory);
}

}  // namespace referee
