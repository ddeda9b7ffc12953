#pragma once

#include <skyblue/pipeline.h>

#include "shader/program.h"

namespace sky::detail {

class DeviceState;

Pipeline make_pipeline(DeviceState& device, shader::Program code, const PipelineDesc& desc);

}  // namespace sky::detail
