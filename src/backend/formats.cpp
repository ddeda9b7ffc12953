#include "backend/formats.h"

#include <d3d11.h>

namespace sky::backend {

DXGI_FORMAT storage_format(const TextureDesc& desc) {
    const FormatInfo& info = format_info(desc.shape.format);
    const bool typeless = info.is_depth() || (desc.writable && info.encoding == Encoding::srgb);
    return typeless ? static_cast<DXGI_FORMAT>(info.family) : to_dxgi(info.format);
}

DXGI_FORMAT view_format(const ViewDesc& desc) {
    if (desc.dimension == shader::Dimension::raw_buffer) return DXGI_FORMAT_R32_TYPELESS;
    if (desc.kind == ViewKind::write) return to_dxgi(without_srgb(desc.format));
    if (desc.kind != ViewKind::read) return to_dxgi(desc.format);
    switch (desc.format) {
        case Format::d16_unorm: return DXGI_FORMAT_R16_UNORM;
        case Format::d24_unorm_s8: return DXGI_FORMAT_R24_UNORM_X8_TYPELESS;
        case Format::d32_float: return DXGI_FORMAT_R32_FLOAT;
        case Format::d32_float_s8: return DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS;
        default: return to_dxgi(desc.format);
    }
}

Format typed_format(DXGI_FORMAT format, bool depth) {
    for (const FormatInfo& info : all_formats()) {
        if (to_dxgi(info.format) == format) return info.format;
    }
    for (const FormatInfo& info : all_formats()) {
        if (info.family == format && info.is_depth() == depth) return info.format;
    }
    return Format::unknown;
}

FormatSupport decode_support(unsigned first, unsigned second) {
    const auto has = [first](unsigned bits) { return (first & bits) != 0; };
    const bool write = has(D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW);
    return {.texture = has(D3D11_FORMAT_SUPPORT_TEXTURE2D),
            .filter = has(D3D11_FORMAT_SUPPORT_SHADER_SAMPLE),
            .target = has(D3D11_FORMAT_SUPPORT_RENDER_TARGET | D3D11_FORMAT_SUPPORT_DEPTH_STENCIL),
            .blend = has(D3D11_FORMAT_SUPPORT_BLENDABLE),
            .resolve = has(D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE),
            .write = write,
            .read_write = write && (second & D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD) != 0,
            .vertex = has(D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER)};
}

}  // namespace sky::backend
