#pragma once

#include <string>
#include <string_view>

namespace sky::platform {

std::wstring to_wide(std::string_view utf8);
std::string to_utf8(std::wstring_view wide);

}  // namespace sky::platform
