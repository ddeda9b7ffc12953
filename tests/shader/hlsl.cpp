#include "hlsl.h"

#include <algorithm>
#include <cstdlib>

#include "platform/unicode.h"

namespace test {
namespace {

void set_cache(std::string_view value) {
    _wputenv_s(L"SKYBLUE_SHADER_CACHE", sky::platform::to_wide(value).c_str());
}

const CacheSetting cache_off("off");

}  // namespace

CacheSetting::CacheSetting(std::string_view value) { set_cache(value); }

CacheSetting::~CacheSetting() { set_cache("off"); }

sky::shader::Program compile(const std::string& hlsl, const sky::shader::Options& options) {
    return sky::shader::compile_text(hlsl, options);
}

std::string failure(sky::ErrorCode code, const std::string& hlsl,
                    const sky::shader::Options& options) {
    return error_of(code, [&] { compile(hlsl, options); });
}

const sky::shader::Slot& slot(const sky::shader::Program& program, std::string_view name) {
    const auto found = std::ranges::find(program.slots, name, &sky::shader::Slot::name);
    REQUIRE_MESSAGE(found != program.slots.end(), "no slot ", std::string(name));
    return *found;
}

sky::shader::Register place(const sky::shader::Slot& slot, sky::shader::Stage stage) {
    return slot.registers[static_cast<std::size_t>(stage)].value();
}

}  // namespace test
