#include "cases.h"

std::vector<Case> swap_chain_cases() {
    return {
        {"SWAP-DESC", "sRGB buffers",
         [](Scene& s, bool wrong) {
             s.make_swap_chain(wrong ? FORMAT(R8G8B8A8_UNORM_SRGB) : FORMAT(R8G8B8A8_UNORM));
         }},
        {"SWAP-DESC", "one buffer",
         [](Scene& s, bool wrong) { s.make_swap_chain(FORMAT(R8G8B8A8_UNORM), wrong ? 1 : 2); }},
        {"STATE-PRESENT", "still a render target",
         [](Scene& s, bool wrong) {
             auto chain = s.make_swap_chain();
             for (int frame = 0; frame < 5; ++frame) {
                 clear_back_buffer(s, chain->GetCurrentBackBufferIndex(), !wrong || frame != 4),
                     s.submit();
                 MUST(chain->Present(0, 0));
                 s.reopen();
             }
         }},
        {"SWAP-BUFFER", "not the current buffer",
         [](Scene& s, bool wrong) { s.make_swap_chain(), clear_back_buffer(s, wrong); }},
        {"SWAP-PRESENT", "tearing without the flag",
         [](Scene& s, bool wrong) {
             s.make_swap_chain()->Present(0, wrong ? DXGI_PRESENT_ALLOW_TEARING : 0);
         }},
        {"SWAP-RESIZE", "a buffer is still held",
         [](Scene& s, bool wrong) {
             Resource buffer;
             MUST(s.make_swap_chain()->GetBuffer(0, IID_PPV_ARGS(&buffer)));
             if (!wrong) buffer.Reset();
             s.swap_chain->ResizeBuffers(0, 32, 32, FORMAT(UNKNOWN), 0);
         }},
        {"LIFE-RELEASE", "a swap chain",
         [](Scene& s, bool wrong) {
             s.make_swap_chain(), clear_back_buffer(s, 0), s.submit(), Sleep(300);
             if (!wrong) s.wait();
             s.swap_chain.Reset(), s.reopen();
         }},
        {"LIFE-RELEASE", "DXGI's own waits do not count for a resize",
         [](Scene& s, bool wrong) {
             auto chain = s.make_swap_chain();
             clear_back_buffer(s, 0), s.submit(), chain->Present(0, 0), Sleep(300);
             if (!wrong) s.wait();
             MUST(chain->ResizeBuffers(0, 32, 32, FORMAT(UNKNOWN), 0));
             s.reopen(), clear_back_buffer(s, chain->GetCurrentBackBufferIndex());
         }},
    };
}
