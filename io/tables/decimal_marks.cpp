#include "throng/io/tables/decimal_marks.hpp"

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// Like `12,345`, and unlike `0,345` or `12,34`.
bool may_mark_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t comma = number.find(',');
  return comma <= 3 && number.size() == comma + 4 && !number.starts_with('0');
}

}  // namespace

void decimal_marks::note(const text_position& at, std::string_view number) {
  if (number.find(',') != number.npos) {
    if (!first_comma_) first_comma_ = {at, std::string(number)};
    is_comma_decimal_ = is_comma_decimal_ || !may_mark_thousands(number);
  } else if (!first_point_ && number.find('.') != number.npos) {
    first_point_ = {at, std::string(number)};
  }
}

void decimal_marks::check() const {
  if (!first_comma_) return;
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
