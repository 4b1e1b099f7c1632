#pragma once

#include <optional>
#include <string>
#include <string_view>

// Numbers as a spreadsheet shows them, and so saves them.
namespace throng::detail {

/// Spells the likes of `1.234,5`, `1 000`, `25%` and `1E+05` as C does, given that `decimal_mark`
/// marks decimals. A whole number of up to 15 digits comes back as digits alone. Nothing if the
/// text is no finite number with that mark.
std::optional<std::string> in_c_spelling(std::string_view shown, char decimal_mark);

struct shown_money {
  std::string_view amount;
  /// A sign or a code, from before or after the amount. It may be empty.
  std::string_view currency;
};

shown_money split_currency(std::string_view shown);

}  // namespace throng::detail
