#pragma once

#include <string>
#include <string_view>

#include "shader/compile.h"
#include "support/support.h"

namespace test {

/// A vertex shader that uses nothing, to put beside the pixel shader under test.
inline const std::string plain_vs = "float4 vs() : SV_Position { return 0; }\n";

/// Sets SKYBLUE_SHADER_CACHE while it lives. Outside one the cache is off.
class CacheSetting {
public:
    explicit CacheSetting(std::string_view value);
    CacheSetting(const CacheSetting&) = delete;
    CacheSetting& operator=(const CacheSetting&) = delete;
    ~CacheSetting();
};

sky::shader::Program compile(const std::string& hlsl, const sky::shader::Options& options = {});

/// Checks that the text fails with this code, and returns the message.
std::string failure(sky::ErrorCode code, const std::string& hlsl,
                    const sky::shader::Options& options = {});

const sky::shader::Slot& slot(const sky::shader::Program& program, std::string_view name);

/// The register of a slot in a stage that uses it.
sky::shader::Register place(const sky::shader::Slot& slot, sky::shader::Stage stage);

}  // namespace test
