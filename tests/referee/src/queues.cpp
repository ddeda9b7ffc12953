// ID3D12CommandQueue: turns submitted lists into steps and marks all that they use as in flight.
#include <algorithm>
#include <span>
#include <utility>

#include "recording.h"
#include "removal.h"
#include "states.h"
#include "timeline.h"

namespace referee {
namespace {

ID3D12CommandQueueVtbl real_queue;

// One ExecuteCommandLists call.
class Submission {
public:
    explicit Submission(const Ref<Queue>& queue) : ticket{queue, ++queue->submitted} {}

    // Returns whether Wine can safely run the list.
    bool add(const CommandList& added) {
        list = &added;
        runnable = true;
        if (!checkList()) return false;
        for (auto& object : list->referenced) hold(*object);
        for (auto& command : list->commands) std::visit([&](auto& item) { add(item); }, command);
        return runnable;
    }

    void finish() { enqueueSteps(*ticket.queue, std::move(steps)); }

private:
    bool checkList() const {
        if (list->open)
            report("LIST-OPEN", list->label(), "ExecuteCommandLists: expected a closed list, actual open");
        else if (list->type != ticket.queue->type)
            report("LIST-TYPE", list->label(), "ExecuteCommandLists: expected a %s list, actual %s",
                   listTypeName(ticket.queue->type), listTypeName(list->type));
        else if (list->allocator && list->allocator->resets != list->allocatorResets)
            report("LIFE-DESTROYED", list->allocator->label(),
                   "executing %s: expected its commands intact, actual reset since recording", list->label().c_str());
        else
            return true;
        return false;
    }

    void hold(Object& object) {
        if (object.destroyed) {
            report("LIFE-DESTROYED", object.label(), "executing %s: expected alive, actual destroyed",
                   list->label().c_str());
            runnable = false;
        }
        for (Object* owner : {&object, object.heap.get()}) {
            if (!owner) continue;
            if (owner->residency == 0)
                report("LIFE-EVICTED", owner->label(), "executing %s: expected resident, actual evicted",
                       list->label().c_str());
            markUsed(owner->lastUses, ticket);
        }
    }

    void checkBackBufferWrite(const Resource& buffer, const char* what) const {
        const SwapChain& chain = *buffer.swapChain;
        if (chain.queue && chain.queue != ticket.queue)
            report("SWAP-BUFFER", buffer.label(), "%s: expected writes on %s, actual %s", what,
                   chain.queue->label().c_str(), ticket.queue->label().c_str());
        else if (buffer.backBufferIndex != chain.current)
            report("SWAP-BUFFER", buffer.label(), "%s: expected the current back buffer %u, actual %u", what,
                   chain.current, buffer.backBufferIndex);
    }

    void add(const Step& step) {
        Resource& resource = *step.resource;
        hold(resource);
        if (resource.destroyed) return;
        if (resource.swapChain && step.kind == Step::Use && (step.state & state::Writes))
            checkBackBufferWrite(resource, step.what);
        steps.push_back(step);
    }

    void add(const TableUse& use) {
        static constexpr ViewType viewFor[] = {ViewType::Srv, ViewType::Uav, ViewType::Cbv, ViewType::Sampler};
        static constexpr const char* viewNames[] = {"nothing", "a CBV", "an SRV",   "a UAV",
                                                    "an RTV",  "a DSV", "a sampler"};
        DescriptorHeap& heap = *use.start.heap;
        UINT first = use.start.index + use.access.offset;
        for (auto at = heap.slots.lower_bound(first); at != heap.slots.end() && at->first - first < use.access.count;
             ++at) {
            auto& [index, descriptor] = *at;
            const View& view = descriptor.view;
            if (view.type == ViewType::None) continue;
            markUsed(descriptor.lastUses, ticket);
            if (use.access.isStatic && descriptor.writtenAt > use.setAt)
                report("DESC-STATIC", heap.label(),
                       "slot %u in a range without DESCRIPTORS_VOLATILE: expected no change once its table is set, "
                       "actual written later",
                       index);
            if (ViewType expected = viewFor[use.access.type]; view.type != expected) {
                report("DESC-TYPE", heap.label(), "slot %u: expected %s, actual %s", index, viewNames[int(expected)],
                       viewNames[int(view.type)]);
                runnable = false;
                continue;
            }
            if (view.resource)
                add(Step{.readsPart = view.type == ViewType::Srv && !use.access.isStatic,
                         .state = use.access.state,
                         .resource = view.resource,
                         .range = view.range,
                         .what = "descriptor in a table"});
            if (view.counter) add(Step{.state = state::Unordered, .resource = view.counter, .what = "UAV counter"});
        }
    }

    // A view counts as read in full, unless its descriptor is volatile and the same draw writes to the resource.
    // That is one way to fill a mip chain: the shader reads a level other than the one being written.
    void add(DrawEdge) {
        auto draw = std::span(steps).subspan(std::exchange(lastEdge, steps.size()));
        for (Step& read : draw) {
            auto writesIt = [&](const Step& other) {
                return other.resource == read.resource && (other.state & state::Writes);
            };
            read.readsPart = read.readsPart && std::ranges::any_of(draw, writesIt);
        }
    }

    Ticket ticket;
    std::vector<Step> steps;
    size_t lastEdge = 0;
    const CommandList* list = nullptr;
    bool runnable = true;
};

void removeDeviceIfDue(ID3D12CommandQueue* self) {
    static std::atomic<uint64_t> calls;
    if (++calls != settings().removeAt) return;
    Ref<Device> device;
    if (Lock lock; auto queue = find<Queue>(self)) device = queue->device;
    if (device) removeDevice(device);
}

void WINAPI ExecuteCommandLists(ID3D12CommandQueue* self, UINT count, ID3D12CommandList* const* lists) {
    counters.lists += count;
    removeDeviceIfDue(self);

    // The lock stays held, so that threads reach Wine's queue in the order in which they were checked.
    Lock lock;
    if (isRemoved(self)) return;
    auto queue = find<Queue>(self);
    if (!queue) return real_queue.ExecuteCommandLists(self, count, lists);
    Submission submission(queue);
    std::vector<ID3D12CommandList*> runnable;
    for (UINT i = 0; i < count; ++i)
        if (auto list = find<CommandList>(lists[i]); !list || submission.add(*list)) runnable.push_back(lists[i]);
    submission.finish();
    if (!runnable.empty()) real_queue.ExecuteCommandLists(self, UINT(runnable.size()), runnable.data());
}

// Returns false if the call is void because the device is removed.
bool noteFenceOperation(ID3D12CommandQueue* self, ID3D12Fence* pointer, UINT64 value,
                        void (*note)(Queue&, Fence&, UINT64)) {
    auto queue = find<Queue>(self);
    auto fence = find<Fence>(pointer);
    if (!queue || !fence) return true;
    if (isRemoved(self)) return false;
    note(*queue, *fence, value);
    return true;
}

HRESULT WINAPI Signal(ID3D12CommandQueue* self, ID3D12Fence* fence, UINT64 value) {
    Lock lock;
    return noteFenceOperation(self, fence, value, enqueueSignal) ? real_queue.Signal(self, fence, value) : S_OK;
}

HRESULT WINAPI Wait(ID3D12CommandQueue* self, ID3D12Fence* fence, UINT64 value) {
    Lock lock;
    return noteFenceOperation(self, fence, value, enqueueWait) ? real_queue.Wait(self, fence, value) : S_OK;
}

}  // namespace

void hookQueue(void* queue) {
    auto& vtable = vtableOf<ID3D12CommandQueueVtbl>(queue);
    REFEREE_HOOK(vtable, real_queue, ExecuteCommandLists);
    REFEREE_HOOK(vtable, real_queue, Signal);
    REFEREE_HOOK(vtable, real_queue, Wait);
}

}  // namespace referee
