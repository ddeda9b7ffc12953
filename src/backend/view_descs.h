#pragma once

#include "backend/formats.h"

// Both APIs describe texture views with the same member names and the same numbers, so each
// function here takes the native struct as a template argument.
namespace sky::backend {

/// D3D_SRV_DIMENSION, which the UAV and RTV dimensions equal where they exist.
constexpr int dimension_number(shader::Dimension dimension) {
    constexpr int buffer = 1;
    constexpr int texture_1d = 2;
    const int past_1d =
        static_cast<int>(dimension) - static_cast<int>(shader::Dimension::texture_1d);
    return past_1d < 0 ? buffer : texture_1d + past_1d;
}

template <class Native>
void set_layers(Native& native, const Subresources& range) {
    native.FirstArraySlice = range.layer;
    native.ArraySize = range.layers;
}

/// A shader resource view, but for the part that describes a buffer.
template <class Native>
Native read_view_desc(const ViewDesc& desc) {
    Native native{};
    native.Format = view_format(desc);
    native.ViewDimension =
        static_cast<decltype(native.ViewDimension)>(dimension_number(desc.dimension));
    const auto set_mips = [&](auto& member) {
        member.MostDetailedMip = desc.range.mip;
        member.MipLevels = desc.range.mips;
    };
    switch (desc.dimension) {
        using enum shader::Dimension;
        case texture_1d: set_mips(native.Texture1D); break;
        case texture_2d: set_mips(native.Texture2D); break;
        case texture_3d: set_mips(native.Texture3D); break;
        case texture_cube: set_mips(native.TextureCube); break;
        case texture_2d_ms_array: set_layers(native.Texture2DMSArray, desc.range); break;
        case texture_1d_array:
            set_mips(native.Texture1DArray);
            set_layers(native.Texture1DArray, desc.range);
            break;
        case texture_2d_array:
            set_mips(native.Texture2DArray);
            set_layers(native.Texture2DArray, desc.range);
            break;
        case texture_cube_array:
            set_mips(native.TextureCubeArray);
            native.TextureCubeArray.First2DArrayFace = desc.range.layer;
            native.TextureCubeArray.NumCubes = desc.range.layers / 6;
            break;
        default: break;
    }
    return native;
}

/// An unordered access, render target or depth view, but for the part that describes a buffer.
template <class Native>
Native level_view_desc(const ViewDesc& desc) {
    constexpr bool is_depth = !requires(Native view) { view.Texture3D; };
    Native native{};
    native.Format = view_format(desc);
    // Depth views have no buffer dimension, so their numbers are one lower.
    native.ViewDimension = static_cast<decltype(native.ViewDimension)>(
        dimension_number(desc.dimension) - (is_depth ? 1 : 0));
    switch (desc.dimension) {
        using enum shader::Dimension;
        case texture_1d: native.Texture1D.MipSlice = desc.range.mip; break;
        case texture_2d: native.Texture2D.MipSlice = desc.range.mip; break;
        case texture_1d_array:
            native.Texture1DArray.MipSlice = desc.range.mip;
            set_layers(native.Texture1DArray, desc.range);
            break;
        case texture_2d_array:
            native.Texture2DArray.MipSlice = desc.range.mip;
            set_layers(native.Texture2DArray, desc.range);
            break;
        case texture_2d_ms_array:
            if constexpr (requires { native.Texture2DMSArray; })
                set_layers(native.Texture2DMSArray, desc.range);
            break;
        case texture_3d:
            if constexpr (!is_depth)
                native.Texture3D = {desc.range.mip, desc.range.layer, desc.range.layers};
            break;
        default: break;
    }
    return native;
}

template <class Native>
Native depth_view_desc(const ViewDesc& desc) {
    constexpr unsigned read_only_depth = 1;
    constexpr unsigned read_only_stencil = 2;
    auto native = level_view_desc<Native>(desc);
    if (desc.kind == ViewKind::read_only_depth) {
        native.Flags = static_cast<decltype(native.Flags)>(
            read_only_depth | (format_info(desc.format).has_stencil() ? read_only_stencil : 0));
    }
    return native;
}

template <class Native>
Native native_box(const Region& region) {
    return {region.x,
            region.y,
            region.z,
            region.x + region.width,
            region.y + region.height,
            region.z + region.depth};
}

}  // namespace sky::backend
