#include "throng/io/tables/shown_number.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

constexpr std::string_view no_break_space = "\u00A0";

bool cut_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool cut_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::string_view unpadded(std::string_view text) {
  text = trimmed(text);
  cut_prefix(text, no_break_space);
  cut_suffix(text, no_break_space);
  return text;
}

std::string_view cut_digits(std::string_view& text) {
  const std::string_view digits{text.begin(), std::ranges::find_if_not(text, is_digit)};
  text.remove_prefix(digits.size());
  return digits;
}

/// The digits ahead of the decimal mark. Nothing if they are grouped, but not in threes.
std::optional<std::string> cut_whole_part(std::string_view& text, char decimal_mark) {
  std::string digits(cut_digits(text));
  if (digits.empty() || digits.size() > 3 || digits.starts_with('0')) return digits;
  const std::array<std::string_view, 6> group_marks = {
      decimal_mark == '.' ? "," : ".", " ", "'", no_break_space, "\u202F", "\u2019"};
  for (const std::string_view mark : group_marks) {
    if (!text.starts_with(mark)) continue;
    while (cut_prefix(text, mark)) {
      const std::string_view group = cut_digits(text);
      if (group.size() != 3) return std::nullopt;
      digits += group;
    }
    break;
  }
  return digits;
}

bool cut_currency(std::string_view& text, bool (*cut)(std::string_view&, std::string_view)) {
  constexpr std::array currencies = {"US$", "$",   "€",   "£",   "¥",   "₹",   "USD",
                                     "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR"};
  return std::ranges::any_of(currencies, [&](const char* sign) { return cut(text, sign); });
}

}  // namespace

std::optional<std::string> in_c_spelling(std::string_view shown, char decimal_mark) {
  shown = unpadded(shown);
  const bool is_percentage = cut_suffix(shown, "%");
  shown = unpadded(shown);
  const bool is_negative = cut_prefix(shown, "-") || cut_prefix(shown, "\u2212");
  if (!is_negative) cut_prefix(shown, "+");
  const auto whole = cut_whole_part(shown, decimal_mark);
  if (!whole) return std::nullopt;
  std::string text = (is_negative ? "-" : "") + *whole;
  // Digits alone stay as they are, since a double would round a seed.
  if (shown.empty() && !is_percentage) return whole->empty() ? std::nullopt : std::optional(text);

  if (cut_prefix(shown, {&decimal_mark, 1})) text.append(".").append(cut_digits(shown));
  if (!shown.empty() && (to_lower(shown[0]) != 'e' || shown.find(',') != shown.npos)) return {};
  const auto value = parse_cell(text.append(shown).append(is_percentage ? "e-2" : ""));
  if (!value || !std::isfinite(*value)) return std::nullopt;
  // A longer one may have been rounded for display, so it must not pass for a whole number.
  return std::abs(*value) < 1e15 ? fmt::format("{}", *value) : fmt::format("{:.16e}", *value);
}

shown_money split_currency(std::string_view shown) {
  shown = unpadded(shown);
  std::string_view amount = shown;
  if (cut_currency(amount, cut_prefix)) return {amount, {shown.begin(), amount.begin()}};
  cut_currency(amount, cut_suffix);
  return {amount, {amount.end(), shown.end()}};
}

}  // namespace throng::detail
