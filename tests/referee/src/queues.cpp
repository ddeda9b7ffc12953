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
    explicit Submission(const Ref<Queue>& queue) : ticket_{queue, ++queue->submitted} {}

    // Returns whether Wine can safely run the list.
    bool add(const CommandList& added) {
        list_ = &added;
        runnable_ = true;
        if (!check_list()) return false;
        for (auto& object : list_->referenced) hold(*object);
        for (auto& command : list_->commands) std::visit([&](auto& item) { add(item); }, command);
        return runnable_;
    }

    void finish() { enqueue_steps(*ticket_.queue, std::move(steps_)); }

private:
    bool check_list() const {
        if (list_->open)
            report("LIST-OPEN", list_->label(),
                   "ExecuteCommandLists: expected a closed list, actual open");
        else if (list_->type != ticket_.queue->type)
            report("LIST-TYPE", list_->label(),
                   "ExecuteCommandLists: expected a %s list, actual %s",
                   list_type_name(ticket_.queue->type), list_type_name(list_->type));
        else if (list_->allocator && list_->allocator->resets != list_->allocator_resets)
            report("LIFE-DESTROYED", list_->allocator->label(),
                   "executing %s: expected its commands intact, actual reset since recording",
                   list_->label().c_str());
        else
            return true;
        return false;
    }

    void hold(Object& object) {
        if (object.destroyed) {
            report("LIFE-DESTROYED", object.label(),
                   "executing %s: expected alive, actual destroyed", list_->label().c_str());
            runnable_ = false;
        }
        for (Object* owner : {&object, object.heap.get()}) {
            if (!owner) continue;
            if (owner->residency == 0)
                report("LIFE-EVICTED", owner->label(),
                       "executing %s: expected resident, actual evicted", list_->label().c_str());
            mark_used(owner->last_uses, ticket_);
        }
    }

    void check_back_buffer_write(const Resource& buffer, const char* what) const {
        const SwapChain& chain = *buffer.swap_chain;
        if (chain.queue && chain.queue != ticket_.queue)
            report("SWAP-BUFFER", buffer.label(), "%s: expected writes on %s, actual %s", what,
                   chain.queue->label().c_str(), ticket_.queue->label().c_str());
        else if (buffer.back_buffer_index != chain.current)
            report("SWAP-BUFFER", buffer.label(),
                   "%s: expected the current back buffer %u, actual %u", what, chain.current,
                   buffer.back_buffer_index);
    }

    void add(const Step& step) {
        Resource& resource = *step.resource;
        hold(resource);
        if (resource.destroyed) return;
        if (resource.swap_chain && step.kind == Step::use && (step.state & state::writes))
            check_back_buffer_write(resource, step.what);
        steps_.push_back(step);
    }

    void add(const TableUse& use) {
        static constexpr ViewType view_for[] = {ViewType::srv, ViewType::uav, ViewType::cbv,
                                                ViewType::sampler};
        static constexpr const char* view_names[] = {"nothing", "a CBV", "an SRV",   "a UAV",
                                                     "an RTV",  "a DSV", "a sampler"};
        DescriptorHeap& heap = *use.start.heap;
        UINT first = use.start.index + use.access.offset;
        for (auto at = heap.slots.lower_bound(first);
             at != heap.slots.end() && at->first - first < use.access.count; ++at) {
            auto& [index, descriptor] = *at;
            const View& view = descriptor.view;
            if (view.type == ViewType::none) continue;
            mark_used(descriptor.last_uses, ticket_);
            if (use.access.is_static && descriptor.written_at > use.set_at)
                report("DESC-STATIC", heap.label(),
                       "slot %u in a range without DESCRIPTORS_VOLATILE: expected no change once "
                       "its table is set, "
                       "actual written later",
                       index);
            if (ViewType expected = view_for[use.access.type]; view.type != expected) {
                report("DESC-TYPE", heap.label(), "slot %u: expected %s, actual %s", index,
                       view_names[int(expected)], view_names[int(view.type)]);
                runnable_ = false;
                continue;
            }
            if (view.resource)
                add(Step{.reads_part = view.type == ViewType::srv && !use.access.is_static,
                         .state = use.access.state,
                         .resource = view.resource,
                         .range = view.range,
                         .what = "descriptor in a table"});
            if (view.counter)
                add(Step{
                    .state = state::unordered, .resource = view.counter, .what = "UAV counter"});
        }
    }

    // A view counts as read in full, unless its descriptor is volatile and the same draw writes to
    // the resource. That is one way to fill a mip chain: the shader reads a level other than the
    // one being written.
    void add(DrawEdge) {
        auto draw = std::span(steps_).subspan(std::exchange(last_edge_, steps_.size()));
        for (Step& read : draw) {
            auto writes_it = [&](const Step& other) {
                return other.resource == read.resource && (other.state & state::writes);
            };
            read.reads_part = read.reads_part && std::ranges::any_of(draw, writes_it);
        }
    }

    Ticket ticket_;
    std::vector<Step> steps_;
    size_t last_edge_ = 0;
    const CommandList* list_ = nullptr;
    bool runnable_ = true;
};

void remove_device_if_due(ID3D12CommandQueue* self) {
    static std::atomic<uint64_t> calls;
    if (++calls != settings().remove_at) return;
    Ref<Device> device;
    if (Lock lock; auto queue = find<Queue>(self)) device = queue->device;
    if (device) remove_device(device);
}

void WINAPI ExecuteCommandLists(ID3D12CommandQueue* self, UINT count,
                                ID3D12CommandList* const* lists) {
    counters.lists += count;
    remove_device_if_due(self);

    // The lock stays held, so that threads reach Wine's queue in the order in which they were
    // checked.
    Lock lock;
    if (is_removed(self)) return;
    auto queue = find<Queue>(self);
    if (!queue) return real_queue.ExecuteCommandLists(self, count, lists);
    Submission submission(queue);
    std::vector<ID3D12CommandList*> runnable;
    for (UINT i = 0; i < count; ++i)
        if (auto list = find<CommandList>(lists[i]); !list || submission.add(*list))
            runnable.push_back(lists[i]);
    submission.finish();
    if (!runnable.empty())
        real_queue.ExecuteCommandLists(self, UINT(runnable.size()), runnable.data());
}

// Returns false if the call is void because the device is removed.
bool note_fence_operation(ID3D12CommandQueue* self, ID3D12Fence* pointer, UINT64 value,
                          void (*note)(Queue&, Fence&, UINT64)) {
    auto queue = find<Queue>(self);
    auto fence = find<Fence>(pointer);
    if (!queue || !fence) return true;
    if (is_removed(self)) return false;
    note(*queue, *fence, value);
    return true;
}

HRESULT WINAPI Signal(ID3D12CommandQueue* self, ID3D12Fence* fence, UINT64 value) {
    Lock lock;
    return note_fence_operation(self, fence, value, enqueue_signal)
               ? real_queue.Signal(self, fence, value)
               : S_OK;
}

HRESULT WINAPI Wait(ID3D12CommandQueue* self, ID3D12Fence* fence, UINT64 value) {
    Lock lock;
    return note_fence_operation(self, fence, value, enqueue_wait)
               ? real_queue.Wait(self, fence, value)
               : S_OK;
}

}  // namespace

void hook_queue(void* queue) {
    auto& vtable = vtable_of<ID3D12CommandQueueVtbl>(queue);
    REFEREE_HOOK(vtable, real_queue, ExecuteCommandLists);
    REFEREE_HOOK(vtable, real_queue, Signal);
    REFEREE_HOOK(vtable, real_queue, Wait);
}

}  // namespace referee
