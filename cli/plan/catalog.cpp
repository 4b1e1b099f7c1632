#include "throng/cli/plan/catalog.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/plan/curves.hpp"
#include "throng/io/tables/sheet.hpp"
#include "throng/io/tables/shown_number.hpp"
#include "throng/io/text/text_lines.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli::planning {
namespace {

using detail::sheet;

constexpr std::size_t max_machine_kinds = 10'000;
/// Far above any real figure, and low enough that no product of them overflows.
constexpr double largest_figure = 1e12;

/// The sheet, and where each of the named columns is.
template <std::size_t Count>
auto read_columns(const std::string& path, const std::array<std::string_view, Count>& names) {
  sheet table(path, [&](std::string_view cell) {
    return std::ranges::any_of(names, [&](auto name) { return sheet::is_same_name(name, cell); });
  });
  std::array<std::size_t, Count> columns{};
  std::ranges::transform(names, columns.begin(), [&](std::string_view name) {
    if (const auto column = table.column(name)) return *column;
    detail::text_position{path}.fail(
        fmt::format("there is no column '{}'; the header needs {}", name, fmt::join(names, ",")));
  });
  if (table.rows() == 0) detail::text_position{path}.fail("the table has no rows");
  return std::pair{std::move(table), columns};
}

void require_cell(bool holds, const sheet& table, std::size_t row, std::size_t column,
                  std::string_view expected) {
  if (holds) return;
  table.fail(row, column,
             fmt::format("expected {}, not {}", expected, detail::quoted(table.text(row, column))));
}

double positive_cell(const sheet& table, std::size_t row, std::size_t column) {
  const double number = table.number(row, column);
  require_cell(number > 0 && number < largest_figure, table, row, column,
               "a number above 0 and below 10^12");
  return number;
}

unsigned count_cell(const sheet& table, std::size_t row, std::size_t column) {
  const double number = table.number(row, column);
  require_cell(number >= 1 && number <= 1e6 && number == std::floor(number), table, row, column,
               "a whole number from 1 to 1000000");
  return static_cast<unsigned>(number);
}

}  // namespace

std::vector<machine> read_catalog(const std::string& path) {
  const auto [table, columns] =
      read_columns<4>(path, {"name", "cores", "memory_gb", "price_per_hour"});
  const auto [name, cores, memory, price] = columns;
  if (table.rows() > max_machine_kinds) {
    detail::text_position{path}.fail(fmt::format("more than {} machines", max_machine_kinds));
  }
  std::vector<machine> catalog;
  std::set<std::string> names;
  std::string_view currency;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    machine kind{std::string(detail::trimmed(table.text(row, name))), count_cell(table, row, cores),
                 positive_cell(table, row, memory) * bytes_per_gb, table.money(row, price)};
    require_cell(!kind.name.empty() && names.insert(kind.name).second, table, row, name,
                 "a name that no other row has");
    require_cell(kind.price_per_hour >= 0 && kind.price_per_hour < largest_figure, table, row,
                 price, "a price from 0 to 10^12");
    const std::string_view sign = detail::split_currency(table.text(row, price)).currency;
    if (currency.empty()) currency = sign;
    require_cell(sign.empty() || sign == currency, table, row, price,
                 fmt::format("a price in {}, like those above", currency));
    catalog.push_back(std::move(kind));
  }
  return catalog;
}

std::vector<timing> read_timings(const std::string& path, const std::vector<machine>& catalog) {
  const auto [table, columns] = read_columns<3>(path, {"name", "count", "seconds"});
  const auto [name, count, seconds] = columns;
  std::vector<std::string> names;
  std::map<std::string_view, const machine*> kinds;
  for (const machine& kind : catalog) {
    names.push_back(kind.name);
    kinds.emplace(kind.name, &kind);
  }

  std::map<std::pair<const machine*, unsigned>, std::vector<double>> times;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string_view wanted = detail::trimmed(table.text(row, name));
    const auto kind = kinds.find(wanted);
    if (kind == kinds.end()) {
      table.fail(row, name,
                 fmt::format("the catalogue has no machine {}{}", detail::quoted(wanted),
                             detail::suggestion(wanted, names)));
    }
    times[{kind->second, count_cell(table, row, count)}].push_back(
        positive_cell(table, row, seconds));
  }
  std::vector<timing> timings;
  for (const auto& [cluster, taken] : times) {
    timings.push_back({*cluster.first, cluster.second, median(taken)});
  }
  return timings;
}

}  // namespace throng::cli::planning
