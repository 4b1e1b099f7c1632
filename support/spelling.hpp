#pragma once

#include <span>
#include <string>
#include <string_view>

namespace throng::detail {

/// "; did you mean 'PREFIXname'?" for the name nearest to `word`, or "" if none is near.
std::string suggestion(std::string_view word, std::span<const std::string> names,
                       std::string_view prefix = "");

/// Whether two names differ in nothing but `_` and `-`.
bool same_name(std::string_view one, std::string_view other);

}  // namespace throng::detail
