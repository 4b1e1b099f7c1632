#pragma once

#include <string>

namespace throng::detail {

/// 128 bits from the system, as 32 hex digits. No seed has a bearing on them.
std::string random_token();

}  // namespace throng::detail
