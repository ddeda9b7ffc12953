#pragma once

#include <dxgiformat.h>
#include <skyblue/capabilities.h>

#include "backend/objects.h"

namespace sky::backend {

inline DXGI_FORMAT to_dxgi(Format format) { return static_cast<DXGI_FORMAT>(format); }

/// The format to create a texture with: typeless if its views need different ones.
DXGI_FORMAT storage_format(const TextureDesc& desc);

/// The format of a view. Shaders read depth as a colour format.
DXGI_FORMAT view_format(const ViewDesc& desc);

/// The format of an existing texture, or for a typeless one its depth or first member.
Format typed_format(DXGI_FORMAT format, bool depth);

/// From the two words of format support flags, whose bits are equal in both APIs.
FormatSupport decode_support(unsigned first, unsigned second);

/// From a D3D_FEATURE_LEVEL.
inline Version decode_feature_level(unsigned level) { return {level >> 12U, level >> 8U & 0xfU}; }

}  // namespace sky::backend
