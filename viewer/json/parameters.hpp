#pragma once

#include <optional>
#include <string>

#include <fmt/format.h>

#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/viewer/json/json.hpp"

namespace throng::view {

/// A parameter of a request, given as a number or as text. Throws `rejection` outside the range.
template <class Number>
std::optional<Number> number_in(const json& asked, const char* name, Number least, Number most) {
  if (!asked.contains(name) || asked[name].is_null()) return std::nullopt;
  const json& given = asked[name];
  const auto number =
      detail::parse_number<Number>(given.is_string() ? given.get<std::string>() : given.dump());
  if (number && *number >= least && *number <= most) return number;
  throw rejection(rejection::bad_request, fmt::format("{}: expected a number from {} to {}, not {}",
                                                      name, least, most, text_of(given)));
}

inline std::optional<std::string> text_in(const json& asked, const char* name) {
  if (!asked.contains(name)) return std::nullopt;
  if (asked[name].is_string()) return asked[name].get<std::string>();
  throw rejection(rejection::bad_request, fmt::format("{}: expected text", name));
}

}  // namespace throng::view
