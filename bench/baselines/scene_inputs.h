#pragma once

#include <vector>

#include "baselines/common.h"
#include "draws/scene.h"

namespace bench {

/// The input layout of `scene_hlsl`. The two APIs describe an element in the same way.
template <class Element>
std::vector<Element> scene_inputs(const Scene& scene, Feed feed) {
    using Rate = decltype(Element::InputSlotClass);
    constexpr auto per_vertex = static_cast<Rate>(0);
    constexpr auto per_instance = static_cast<Rate>(1);
    std::vector<Element> elements{{"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 0, per_vertex, 0},
                                  {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, 12, per_vertex, 0}};
    for (UINT row = 0; feed != Feed::cbuffer && row < scene.object_rows(); ++row) {
        elements.push_back(
            {"OBJECT_ROW", row, DXGI_FORMAT_R32G32B32A32_FLOAT, 1, row * 16, per_instance, 1});
    }
    if (feed == Feed::bindless) {
        elements.push_back(
            {"OBJECT_TEXTURE", 0, DXGI_FORMAT_R32_UINT, 1, scene.object_bytes, per_instance, 1});
    }
    return elements;
}

}  // namespace bench
