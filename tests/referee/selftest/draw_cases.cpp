#include "cases.h"

std::vector<Case> draw_cases() {
    return {
        omission("DRAW-PIPELINE", "none set", Part::pipeline),
        omission("DRAW-ROOT-SIGNATURE", "none set", Part::root),
        {"DRAW-ROOT-SIGNATURE", "an equal one will do",
         [](Scene& s, bool wrong) {
             auto original = s.root;
             s.root = s.make_root(1 + wrong), s.draw(), s.flush();
         }},
        omission("DRAW-ROOT-ARGUMENT", "table not set", Part::table),
        omission("DRAW-ROOT-ARGUMENT", "root CBV not set", Part::constants),
        omission("DRAW-VIEWPORT", "none set", Part::viewport),
        omission("DRAW-SCISSOR", "none set", Part::scissor),
        omission("DRAW-TOPOLOGY", "none set", Part::topology),
        {"DRAW-FORMAT", "a depth test with no depth target",
         [](Scene& s, bool wrong) {
             s.use_depth(s.create(Scene::texture_desc(FLAG(ALLOW_DEPTH_STENCIL), FORMAT(D32_FLOAT)),
                                  STATE(DEPTH_WRITE)),
                         D3D12_DEPTH_WRITE_MASK_ALL);
             s.draw(wrong ? Part::targets : Part::nothing);
         }},
        {"DRAW-FORMAT", "sRGB target",
         [](Scene& s, bool wrong) {
             auto format = wrong ? FORMAT(R8G8B8A8_UNORM_SRGB) : FORMAT(R8G8B8A8_UNORM);
             s.render_to(s.create(Scene::texture_desc(FLAG(ALLOW_RENDER_TARGET), format),
                                  STATE(RENDER_TARGET))),
                 s.draw();
         }},
        {"DRAW-FORMAT", "depth",
         [](Scene& s, bool wrong) {
             auto desc = Scene::texture_desc(FLAG(ALLOW_DEPTH_STENCIL),
                                             wrong ? FORMAT(D16_UNORM) : FORMAT(D32_FLOAT));
             s.use_depth(s.create(desc, STATE(DEPTH_WRITE)), D3D12_DEPTH_WRITE_MASK_ALL), s.draw();
         }},
        {"DRAW-SAMPLES", "4 against 1",
         [](Scene& s, bool wrong) {
             s.render_to(s.create(
                 Scene::texture_desc(FLAG(ALLOW_RENDER_TARGET), FORMAT(R8G8B8A8_UNORM), 16, 1, 4),
                 STATE(RENDER_TARGET)));
             if (!wrong)
                 s.pipeline = s.make_pipeline([](auto& desc) { desc.SampleDesc.Count = 4; });
             s.draw();
         }},
        {"INIT-TARGET", "first use",
         [](Scene& s, bool wrong) {
             auto placed = s.placed_target();
             if (!wrong) s.list->DiscardResource(placed.Get(), nullptr);
             s.render_to(placed), s.draw();
         }},
        {"INIT-TARGET", "after an aliasing barrier",
         [](Scene& s, bool wrong) {
             auto placed = s.placed_target();
             D3D12_RESOURCE_BARRIER barrier{D3D12_RESOURCE_BARRIER_TYPE_ALIASING};
             barrier.Aliasing = {nullptr, placed.Get()};
             s.render_to(placed), s.clear(), s.list->ResourceBarrier(1, &barrier);
             if (!wrong) s.clear();
             s.draw();
         }},
    };
}
