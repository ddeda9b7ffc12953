#include "cases.h"

std::vector<Case> lifetime_cases() {
    return {
        {"LIFE-ALLOCATOR", "time passing is no observation",
         [](Scene& s, bool wrong) {
             s.clear(), s.submit();
             if (wrong)
                 Sleep(100);
             else
                 while (s.fence->GetCompletedValue() < s.value) Sleep(1);
             s.allocator->Reset(), s.reopen();
         }},
        {"LIFE-ALLOCATOR", "an event for the frame before",
         [](Scene& s, bool wrong) {
             s.clear(), s.submit(), s.reopen(), s.clear(), s.submit();
             HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
             s.fence->SetEventOnCompletion(s.value - wrong, event);
             WaitForSingleObject(event, INFINITE), CloseHandle(event);
             s.allocator->Reset(), s.reopen();
         }},
        {"LIFE-RELEASE", "a texture, named by SetPrivateData",
         [](Scene& s, bool wrong) {
             s.image->SetPrivateData(WKPDID_D3DDebugObjectName, 6, "albedo");
             s.draw(), s.submit();
             if (!wrong) s.wait();
             s.drop(s.image), s.reopen();
         },
         "\"albedo\""},
        {"LIFE-RELEASE", "a pipeline",
         [](Scene& s, bool wrong) {
             s.draw(), s.submit();
             if (!wrong) s.wait();
             s.pipeline.Reset(), s.reopen();
         }},
        {"LIFE-RELEASE", "a descriptor heap",
         [](Scene& s, bool wrong) {
             s.draw(), s.submit();
             if (!wrong) s.wait();
             s.views.heap.Reset(), s.rtvs.heap.Reset(), s.reopen();
         }},
        {"LIFE-RELEASE", "completion seen through another queue",
         [](Scene& s, bool wrong) {
             Engine copy(s.device, copy_type);
             auto t = s.texture(STATE(COMMON));
             s.upload_to(copy, t), copy.submit();
             if (!wrong) s.queue->Wait(copy.fence.Get(), copy.value);
             s.flush(), s.drop(t), copy.wait();
         }},
        {"LIFE-EVICT", "residency is counted",
         [](Scene& s, bool wrong) {
             ID3D12Pageable* object = s.target.Get();
             s.clear(), s.submit();
             if (!wrong) s.device->MakeResident(1, &object);
             s.device->Evict(1, &object), s.reopen();
         }},
        {"LIFE-EVICT", "the heap of a placed resource",
         [](Scene& s, bool wrong) {
             ComPtr<ID3D12Heap> heap;
             s.render_to(s.placed_target(&heap)), s.clear(), s.submit();
             if (!wrong) s.wait();
             ID3D12Pageable* object = heap.Get();
             s.device->Evict(1, &object), s.reopen();
         }},
        {"LIFE-EVICTED", "executing with an evicted texture",
         [](Scene& s, bool wrong) {
             ID3D12Pageable* object = s.image.Get();
             s.device->Evict(1, &object), s.draw();
             if (!wrong) s.device->MakeResident(1, &object);
         }},
        {"LIFE-DESTROYED", "released between recording and executing",
         [](Scene& s, bool wrong) {
             s.clear();
             if (!wrong) s.flush();
             s.drop(s.target);
         }},
        {"LIFE-DESTROYED", "allocator reset between recording and executing",
         [](Scene& s, bool wrong) {
             s.clear(), s.list->Close();
             if (wrong) s.allocator->Reset();
             s.execute(), s.reopen();
         }},
        {"LIFE-DESCRIPTOR", "overwritten in flight",
         [](Scene& s, bool wrong) {
             s.draw(), s.submit();
             s.sample(s.image, wrong ? 0 : 2), s.reopen();
         }},
        {"LIST-ALLOCATOR", "two open lists",
         [](Scene& s, bool wrong) {
             ComPtr<ID3D12GraphicsCommandList> second;
             if (!wrong) s.list->Close();
             s.device->CreateCommandList(0, D3D12_COMMAND_LIST_TYPE_DIRECT, s.allocator.Get(),
                                         nullptr, IID_PPV_ARGS(&second));
             if (!wrong) second->Close(), s.reopen();
         }},
        {"LIST-OPEN", "executing an open list",
         [](Scene& s, bool wrong) {
             if (!wrong) s.list->Close();
             s.execute();
             if (!wrong) s.reopen();
         }},
        {"LIST-CLOSED", "recording into a closed list",
         [](Scene& s, bool wrong) {
             s.list->Close();
             if (wrong) s.clear();
             s.reopen(), s.clear();
         }},
        {"LIST-TYPE", "a clear on a compute list",
         [](Scene& s, bool wrong) {
             Engine other(s.device,
                          wrong ? D3D12_COMMAND_LIST_TYPE_COMPUTE : D3D12_COMMAND_LIST_TYPE_DIRECT);
             const float black[4] = {};
             other.list->ClearRenderTargetView(s.rtvs.cpu(0), black, 0, nullptr), other.flush();
         }},
    };
}
