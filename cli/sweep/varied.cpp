#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include <fmt/format.h>

#include "throng/cli/request/values.hpp"
#include "throng/cli/sweep/factors.hpp"
#include "throng/cli/sweep/flags.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli::sweep {
namespace {

using detail::parse_number;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(detail::trimmed(text.substr(0, end)));
    if (end == text.npos) return parts;
    text.remove_prefix(end + 1);
  }
}

/// The digits after the point that it takes to write the number.
int decimals_of(double number) {
  int count = 0;
  while (parse_number<double>(fmt::format("{:.{}f}", number, count)) != number) ++count;
  return count;
}

/// Its precision holds every 64-bit integer, and keeps rounding far below a double's last digit.
using wide_real = long double;

std::optional<wide_real> finite_number(std::string_view text) {
  const std::optional<wide_real> number = parse_number<wide_real>(text);
  return number && std::isfinite(static_cast<double>(*number)) ? number : std::nullopt;
}

/// The values of FROM:TO:STEP; below 1 if it steps away from its end. Nothing for other parts.
std::optional<wide_real> length_of_range(std::span<const std::string_view> parts) {
  if (parts.size() != 3) return std::nullopt;
  const auto from = finite_number(parts[0]);
  const auto to = finite_number(parts[1]);
  const auto step = finite_number(parts[2]);
  if (!from || !to || step.value_or(0) == 0) return std::nullopt;
  return std::floor((*to - *from) / *step + 1e-9L) + 1;
}

std::vector<std::string_view> items_of(const argument& given) {
  return split(std::string_view{given.value}.substr(given.value.find('=') + 1), ',');
}

/// False if the item is no range. Values are rounded as typed, so 0.1:0.3:0.1 ends in 0.3.
bool add_range(std::string_view item, const std::string& origin, variable& varied) {
  const std::vector<std::string_view> parts = split(item, ':');
  if (parts.size() == 1 ||
      !std::ranges::all_of(parts, [](auto part) { return finite_number(part).has_value(); }))
    return false;
  const auto refuse = [&](std::string_view cause) {
    throw input_error(fmt::format("{}: '{}' {}", origin, item, cause));
  };
  if (parts.size() != 3) {
    if (!varied.is_numeric()) return false;
    refuse("is no range, which reads FROM:TO:STEP");
  }
  const wide_real from = *finite_number(parts[0]);
  const wide_real step = *finite_number(parts[2]);
  if (step == 0) refuse("has a step of 0");
  const wide_real length = *length_of_range(parts);
  if (length < 1) refuse("steps away from its end");

  const int decimals =
      std::max(decimals_of(static_cast<double>(from)), decimals_of(static_cast<double>(step)));
  for (std::uint64_t nth = 0; nth < static_cast<std::uint64_t>(length); ++nth) {
    const wide_real value = from + static_cast<wide_real>(nth) * step;
    const std::string text = fmt::format("{:.{}f}", value, decimals);
    varied.add(parse_number<double>(text) == 0 ? "0" : text);  // Never -0.
  }
  return true;
}

}  // namespace

std::uint64_t count_levels(const argument& given) {
  wide_real levels = 0;
  for (const std::string_view item : items_of(given)) {
    levels += std::max(length_of_range(split(item, ':')).value_or(1), 1.0L);
  }
  if (levels <= max_runs) return static_cast<std::uint64_t>(levels);
  throw input_error(
      fmt::format("{}: '{}' has over {} values", given.origin, given.value, max_runs));
}

factor read_varied(const argument& given, std::span<const variable> known) {
  const std::size_t equals = given.value.find('=');
  if (equals == given.value.npos) reject(given, "NAME=A,B,C or NAME=FROM:TO:STEP");
  const std::string_view name = detail::trimmed(std::string_view{given.value}.substr(0, equals));
  const auto found = std::ranges::find_if(
      known, [name](const variable& each) { return detail::same_name(each.name(), name); });
  const std::string origin = fmt::format("{} {}", given.origin, name);
  if (found == known.end()) {
    throw input_error(origin + ": nothing of that name can be varied" +
                      hint_at_variable(name, known));
  }

  variable varied = *found;
  varied.origin = [origin](std::size_t) -> const std::string& { return origin; };
  for (const std::string_view item : items_of(given)) {
    if (item.empty()) throw input_error(origin + ": a value is missing");
    if (!add_range(item, origin, varied)) varied.add(std::string{item});
  }
  return {.levels = varied.values.size(), .variables = {std::move(varied)}};
}

}  // namespace throng::cli::sweep
