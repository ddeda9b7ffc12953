#pragma once

#include <wrl/client.h>

#include "platform/hresult.h"

namespace sky {

using Microsoft::WRL::ComPtr;
using platform::check;

}  // namespace sky
