#pragma once

#include <string>
#include <string_view>

namespace sky::platform {

std::wstring to_wide(std::string_view utf8);
std::string to_utf8(std::wstring_view wide);

/// UTF-8 as it is; anything else converted from the user's code page.
std::string from_local_text(std::string_view text);

}  // namespace sky::platform
