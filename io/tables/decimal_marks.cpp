#include "throng/io/tables/decimal_marks.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// Like `12,345`, and unlike `0,345` or `12,34`.
bool may_mark_thousands(std::string_view number, char mark) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t at = number.find(mark);
  return at >= 1 && at <= 3 && number.size() == at + 4 && !number.starts_with('0') &&
         std::ranges::all_of(number.substr(at + 1), is_digit);
}

}  // namespace

void decimal_marks::note(const text_position& at, std::string_view number) {
  if (number.find(',') != number.npos) {
    if (!first_comma_) first_comma_ = {at, std::string(number)};
    is_comma_decimal_ = is_comma_decimal_ || !may_mark_thousands(number, ',');
  } else if (!has_point() && number.find('.') != number.npos) {
    if (!first_point_) first_point_ = {at, std::string(number)};
    is_point_decimal_ = is_point_decimal_ || !may_mark_thousands(number, '.');
  }
}

void decimal_marks::check() const {
  if (!first_comma_) {
    if (!first_point_ || is_point_decimal_) return;
    first_point_->at.fail(
        fmt::format("between semicolons, the point in {} may mark decimals or thousands; write a "
                    "comma, or nothing",
                    detail::quoted(first_point_->number)));
  }
  const auto& [at, number] = *first_comma_;
  if (first_point_) {
    at.fail(fmt::format(
        "{} has a comma, but {} on line {} has a point; use one decimal mark, and "
        "none for thousands",
        detail::quoted(number), detail::quoted(first_point_->number), first_point_->at.line));
  }
  if (!is_comma_decimal_) {
    at.fail(fmt::format("the comma in {} may mark decimals or thousands; write a point, or nothing",
                        detail::quoted(number)));
  }
}

}  // namespace throng::detail
