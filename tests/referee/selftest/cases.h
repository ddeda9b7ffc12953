// One correct program and one planted mistake in each case. The runner submits the list afterwards
// and waits.
#pragma once

#include "scene.h"

// Run once as it should be written and once with the mistake, which has to bring up `rule` and
// nothing else.
struct Case {
    const char* rule;
    const char* name;
    std::function<void(Scene&, bool wrong)> run;
    const char* text = "";  // must appear in the finding
};

std::vector<Case> all_cases();
std::vector<Case> state_cases();
std::vector<Case> lifetime_cases();
std::vector<Case> limit_cases();
std::vector<Case> draw_cases();
std::vector<Case> swap_chain_cases();

constexpr auto copy_type = D3D12_COMMAND_LIST_TYPE_COPY;
constexpr auto view_heap_type = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV;

// A draw that lacks one part of its set-up.
Case omission(const char* rule, const char* name, Part part);
void clear_back_buffer(Scene& s, UINT index, bool back_to_present = true);
