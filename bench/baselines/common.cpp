#include "baselines/common.h"

#include <d3dcompiler.h>

#include <cstring>
#include <map>
#include <stdexcept>

#include "harness/work.h"

namespace bench {

ComPtr<IDXGIAdapter1> find_adapter(const sky::Adapter& adapter) {
    ComPtr<IDXGIFactory4> factory;
    check(CreateDXGIFactory1(IID_PPV_ARGS(&factory)), "CreateDXGIFactory1");
    LUID luid{};
    std::memcpy(&luid, &adapter.luid, sizeof luid);
    ComPtr<IDXGIAdapter1> found;
    check(factory->EnumAdapterByLuid(luid, IID_PPV_ARGS(&found)), "EnumAdapterByLuid",
          adapter.name);
    return found;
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

std::uint64_t hash_rows(const void* rows, std::size_t pitch, sky::Size size) {
    std::vector<std::byte> packed(std::size_t{packed_pitch(size)} * size.height);
    copy_rows(packed.data(), packed_pitch(size), rows, pitch, size);
    return hash_of(packed);
}

}  // namespace bench
