#include "baselines/common.h"

#include <d3dcompiler.h>

#include <cstring>
#include <map>
#include <stdexcept>

#include "dxgi/adapters.h"

namespace bench {

ComPtr<IDXGIAdapter1> find_adapter(std::string_view adapter) {
    return sky::dxgi::candidate_adapters(adapter).front().native.get();
}

ComPtr<IDXGISwapChain1> create_swap_chain(IDXGIAdapter1* adapter, IUnknown* owner, void* window,
                                          sky::Size size) {
    ComPtr<IDXGIFactory2> factory;
    check(adapter->GetParent(IID_PPV_ARGS(&factory)), "GetParent");
    const DXGI_SWAP_CHAIN_DESC1 desc{.Width = size.width,
                                     .Height = size.height,
                                     .Format = color_format,
                                     .SampleDesc = {1, 0},
                                     .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                     .BufferCount = 3,
                                     .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
    ComPtr<IDXGISwapChain1> chain;
    check(factory->CreateSwapChainForHwnd(owner, static_cast<HWND>(window), &desc, nullptr, nullptr,
                                          &chain),
          "CreateSwapChainForHwnd");
    return chain;
}

std::span<const std::byte> compile_hlsl(std::string_view source, const char* entry,
                                        const char* profile,
                                        const std::vector<sky::Define>& defines) {
    std::string text;
    for (const sky::Define& define : defines)
        text += "#define " + define.name + " " + define.value + "\n";
    text += source;

    static std::map<std::string, ComPtr<ID3DBlob>> compiled;
    ComPtr<ID3DBlob>& code = compiled[text + entry + profile];
    if (code == nullptr) {
        UINT flags = D3DCOMPILE_OPTIMIZATION_LEVEL3;
        if (std::string_view(profile).ends_with("5_1"))
            flags |= D3DCOMPILE_ENABLE_UNBOUNDED_DESCRIPTOR_TABLES;
        ComPtr<ID3DBlob> errors;
        if (FAILED(D3DCompile(text.data(), text.size(), entry, nullptr, nullptr, entry, profile,
                              flags, 0, &code, &errors))) {
            throw std::runtime_error(errors == nullptr
                                         ? "D3DCompile failed."
                                         : static_cast<const char*>(errors->GetBufferPointer()));
        }
    }
    return {static_cast<const std::byte*>(code->GetBufferPointer()), code->GetBufferSize()};
}

void copy_rows(void* target, std::size_t target_pitch, const void* source, std::size_t source_pitch,
               sky::Size size) {
    for (std::size_t y = 0; y < size.height; ++y) {
        std::memcpy(static_cast<std::byte*>(target) + y * target_pitch,
                    static_cast<const std::byte*>(source) + y * source_pitch, packed_pitch(size));
    }
}

std::vector<std::byte> pack_rows(const void* rows, std::size_t pitch, sky::Size size) {
    std::vector<std::byte> packed;
    packed.reserve(std::size_t{packed_pitch(size)} * size.height);
    for (std::size_t y = 0; y < size.height; ++y) {
        const std::byte* row = static_cast<const std::byte*>(rows) + y * pitch;
        packed.insert(packed.end(), row, row + packed_pitch(size));
    }
    return packed;
}

}  // namespace bench
