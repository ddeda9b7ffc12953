#include "base/text.h"
#include "d3d11/debug_layer.h"
#include "d3d12/debug_layer.h"
#include "d3d12/dred.h"
#include "d3d12/event_marker.h"
#include "diagnostics/tools/fakes.h"
#include "gpu/device_state.h"
#include "gpu/scene.h"

namespace {

enum Level { corruption, error, warning, info };

auto open_layer(test::FakeQueue11& queue, const sky::DebugOptions& options = {}) {
    return sky::d3d11::open_debug_layer(&queue, options);
}

auto open_layer(test::FakeQueue12& queue, const sky::DebugOptions& options = {}) {
    return sky::d3d12::open_debug_layer(&queue, options);
}

/// Stands in for D3D12GetDebugInterface, and answers with what `installed` has.
struct System {
    static HRESULT WINAPI get_interface(REFIID id, void** found) {
        return installed->QueryInterface(id, found);
    }
    static inline IUnknown* installed = nullptr;
};

}  // namespace

TEST_CASE_TEMPLATE("the layer's messages reach the log, filtered", Queue, test::FakeQueue11,
                   test::FakeQueue12) {
    const std::string tag = std::is_same_v<Queue, test::FakeQueue11> ? "[D3D11 #" : "[D3D12 #";
    Queue queue;
    queue.say(info, 1, "before the filter");
    for (const bool warnings : {true, false}) {
        const test::LogCapture log;
        const auto layer = open_layer(
            queue, {.break_on_error = !warnings, .warnings = warnings, .muted_ids = {13}});
        queue.say(corruption, 10, "corrupt");
        queue.say(error, 11, "wrong");
        queue.say(warning, 12, "doubtful");
        queue.say(error, 13, "muted");
        queue.say(info, 14, "created");
        layer->drain();
        layer->drain();
        CHECK(log.text() == sky::concat(tag, "10] corrupt\n", tag, "11] wrong\n",
                                        warnings ? tag + "12] doubtful\n" : ""));
        CHECK(queue.breaks == (warnings ? 0 : 2));
    }
    CHECK(queue.references == 0);
}

TEST_CASE("a message that comes every frame is logged ten times") {
    const test::LogCapture log;
    test::FakeQueue12 queue;
    const auto layer = open_layer(queue);
    for (int frame = 0; frame < 50; ++frame) {
        queue.say(error, 7, "again");
        layer->drain();
    }
    CHECK(std::ranges::count(log.text(), '\n') == 10);
    CHECK(log.text().ends_with("(No more of this id will be logged.)\n"));
}

TEST_CASE("a device logs the layer's messages at a submission, and before it throws") {
    test::FakeQueue12 queue;
    sky::Device gpu(test::device_desc());
    sky::backend::Device& backend = sky::DeviceInternals::state(gpu).backend();
    backend.debug_layer = open_layer(queue);
    const test::LogCapture log;

    queue.say(warning, 1, "while recording");
    test::Scene(gpu).submit();
    test::check_contains(log.text(), "while recording");

    queue.say(error, 2, "the reason");
    const std::string message = test::error_of(
        sky::ErrorCode::system, [&] { backend.check(E_INVALIDARG, "CreateThing", "crate"); });
    test::check_contains(message, "crate: CreateThing failed with E_INVALIDARG (an argument");
    test::check_contains(message, "microsoft_tools_test.cpp:");
    test::check_contains(log.text(), "the reason");
}

TEST_CASE("there is no break without a debugger") {
    CHECK(sky::backend::usable_here({.break_on_error = true}).break_on_error ==
          (IsDebuggerPresent() != FALSE));
}

TEST_CASE("the D3D12 layer and DRED are turned on only as asked, and never under a device") {
    using sky::d3d12::DebugSession;
    test::FakeDredSettings dred;
    test::FakeDebug debug;
    test::FakeDebug1 debug1;
    debug.companion = &debug1;
    debug1.companion = &dred;
    System::installed = &debug;
    const test::LogCapture log;
    {
        const DebugSession first({.layer = false}, System::get_interface);
        CHECK(dred.settings.empty());
        const DebugSession second({.layer = true}, System::get_interface);
        CHECK(debug.enabled == 0);
        test::check_contains(log.text(), "Ask for it in the first Device");
    }
    dred.settings.clear();
    {
        const DebugSession first({.layer = true}, System::get_interface);
        CHECK(debug1.gpu_validation);
        CHECK(dred.settings == std::vector(3, D3D12_DRED_ENABLEMENT_FORCED_ON));
        const DebugSession second({.layer = true}, System::get_interface);
        CHECK(debug.enabled == 1);
    }
    dred.settings.clear();
    DebugSession::note_loss();
    const DebugSession after_loss({.layer = false}, System::get_interface);
    CHECK(dred.settings.size() == 3);
    CHECK(debug.references + debug1.references + dred.references == 0);
}

TEST_CASE_TEMPLATE("live objects are reported at the end", Leaks, test::FakeLeaks11,
                   test::FakeLeaks12) {
    Leaks leaks;
    leaks.queue.companion = &leaks;
    const test::LogCapture log;
    auto layer = open_layer(leaks.queue);
    layer->drain();
    CHECK(log.text().empty());
    layer.reset();
    CHECK(log.text().ends_with("] Live buffer\n"));
    CHECK(log.text().find("Live device") == std::string::npos);
}

TEST_CASE("without Graphics Tools one line says how to get them, and the program goes on") {
    const test::LogCapture log;
    SUBCASE("d3d11") {
        std::vector<UINT> tries;
        CHECK(sky::d3d11::create_with_debug_layer({.layer = true}, [&](UINT flags) {
                  tries.push_back(flags);
                  return flags == 0 ? S_OK : DXGI_ERROR_SDK_COMPONENT_MISSING;
              }) == S_OK);
        CHECK(tries == std::vector<UINT>{D3D11_CREATE_DEVICE_DEBUG, 0});
    }
    SUBCASE("d3d12") {
        test::FakeDredSettings dred;
        System::installed = &dred;
        const sky::d3d12::DebugSession session({.layer = true}, System::get_interface);
        CHECK(dred.settings.size() == 3);
    }
    CHECK(std::ranges::count(log.text(), '\n') == 1);
    test::check_contains(log.text(), "Graphics Tools");
}

TEST_CASE("a device that asks for the layer draws, whether it is installed or not") {
    sky::DeviceDesc desc = test::device_desc();
    desc.debug.layer = true;
    sky::Device gpu(desc);
    test::Scene scene(gpu);
    scene.begin().draw(scene.quad, scene.boxes(), test::Box{});
    test::check_pixel(scene.picture(), 8, 8, test::white);
}

TEST_CASE("DRED says where a list stopped, and what lay at a faulting address") {
    test::FakeDred dred;
    CHECK(sky::d3d12::describe_removal(&dred).empty());

    constexpr auto open = D3D12_AUTO_BREADCRUMB_OP_BEGINEVENT;
    constexpr auto close = D3D12_AUTO_BREADCRUMB_OP_ENDEVENT;
    const std::array history{open,  open, close, open, D3D12_AUTO_BREADCRUMB_OP_DISPATCH,
                             close, close};
    std::array<D3D12_DRED_BREADCRUMB_CONTEXT, 3> names{{{0, L"frame"}, {1, L"sky"}, {3, L"blur"}}};
    const UINT stuck_at = 4;
    const UINT all_done = 7;
    const D3D12_AUTO_BREADCRUMB_NODE1 stuck{.pCommandQueueDebugNameW = L"direct queue",
                                            .BreadcrumbCount = 7,
                                            .pLastBreadcrumbValue = &stuck_at,
                                            .pCommandHistory = history.data(),
                                            .BreadcrumbContextsCount = 3,
                                            .pBreadcrumbContexts = names.data()};
    D3D12_AUTO_BREADCRUMB_NODE1 finished = stuck;
    finished.pLastBreadcrumbValue = &all_done;
    finished.pNext = &stuck;
    const D3D12_DRED_ALLOCATION_NODE heap{.ObjectNameA = "texture heap"};
    const D3D12_DRED_ALLOCATION_NODE freed{.ObjectNameW = L"crate.png", .pNext = &heap};
    dred.lists = &finished;
    dred.fault = {0xABC000, nullptr, &freed};
    CHECK(sky::d3d12::describe_removal(&dred) ==
          "\n  A list on 'direct queue' finished 4 of 7 commands. The next was Dispatch, in "
          "'frame' > 'blur'.\n  The GPU faulted at the address 0xABC000."
          "\n  Lately freed there: 'crate.png', 'texture heap'");

    const D3D12_AUTO_BREADCRUMB_NODE plain{
        .BreadcrumbCount = 7, .pLastBreadcrumbValue = &stuck_at, .pCommandHistory = history.data()};
    dred.lists = nullptr;
    dred.plain_lists = &plain;
    test::check_contains(sky::d3d12::describe_removal(&dred), "The next was Dispatch.");
    CHECK(dred.references == 0);
}

TEST_CASE("an event marker has the fields that PIX and RenderDoc read") {
    const auto name_in = [](const sky::d3d12::EventMarker& marker) {
        const std::span words(static_cast<const std::uint64_t*>(marker.data()), marker.size() / 8);
        CHECK((words[0] >> 10U & 0x3ffU) == 2);
        CHECK(words[2] == 0x0440000000000000);
        CHECK(words.back() == 0);
        return std::string(reinterpret_cast<const char*>(&words[3]));
    };
    for (const std::string_view name : {"", "100%s", "eight ch"})
        CHECK(name_in(sky::d3d12::EventMarker(name)) == std::string(name));
    std::string wide;
    for (int i = 0; i < 200; ++i) wide += "影";
    CHECK(name_in(sky::d3d12::EventMarker(wide)) == wide.substr(0, 222));
}
