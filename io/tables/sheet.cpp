#include "throng/io/tables/sheet.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "throng/io/tables/cells.hpp"
#include "throng/io/tables/sheet_header.hpp"
#include "throng/io/tables/shown_number.hpp"
#include "throng/io/tables/table_stream.hpp"
#include "throng/io/text/text_encoding.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/io/text/whole_file.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

std::string comparable_name(std::string_view name) {
  std::string key;
  for (const char c : name) {
    if (!is_blank(c) && c != '-' && c != '_') key += to_lower(c);
  }
  return key;
}

std::string read_sheet_text(const std::string& path) {
  std::string bytes = read_file(path, sheet::max_bytes);
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    text_position{path}.fail("this is a workbook, such as .xlsx or .ods; save the sheet as CSV");
  }
  return as_utf8(std::move(bytes), {path});
}

std::vector<std::string> read_column_names(line_stream& lines, const sheet_header& header) {
  table_stream row(lines, header.separator, header.line - 1, {});
  row.next();
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (std::size_t column = 0; column < row.width(); ++column) {
    const std::string& name = names.emplace_back(row[column]);
    if (!name.empty() && !seen.insert(comparable_name(name)).second) {
      row.position().fail(fmt::format("there are two columns named {}", detail::quoted(name)));
    }
  }
  return names;
}

}  // namespace

sheet::sheet(const std::filesystem::path& path,
             const std::function<bool(std::string_view)>& is_known_column)
    : name_(path.string()) {
  byte_stream bytes(name_, read_sheet_text(name_));
  line_stream lines(bytes);
  const sheet_header top = find_sheet_header(lines, is_known_column);
  separator_ = top.separator;
  const std::vector<std::string> names = read_column_names(lines, top);
  std::ranges::remove_copy(names, std::back_inserter(header_), "");
  column_marks_.resize(header_.size());

  // A spreadsheet gives no number to a `sep=` line, or to the further lines of a cell.
  std::size_t unnumbered = lines.position().line - top.line + (top.is_separator_declared ? 1 : 0);
  table_stream cells(lines, separator_, lines.position().line, names);
  cells.keep_quoted_blanks();
  while (cells.next()) {
    if (rows() == max_rows) lines.fail(fmt::format("the table has more than {} rows", max_rows));
    add_row(cells, names, cells.position().line - unnumbered);
    unnumbered += lines.position().line - cells.position().line;
  }
}

void sheet::add_row(const table_stream& cells, std::span<const std::string> names,
                    std::size_t number) {
  row_entry row{static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(bounds_.size() - 1),
                0};
  for (std::size_t place = 0; place < cells.width(); ++place) {
    if (names[place].empty()) {
      if (place == 0 || cells[place].empty()) continue;
      throw input_error(fmt::format("{}, row {}: column {} holds {}, but has no name", name_,
                                    number, place + 1, detail::quoted(cells[place])));
    }
    bounds_.push_back(static_cast<std::uint32_t>(text_.append(cells[place]).size()));
    decimal_evidence& marks = column_marks_[row.width++];
    marks.note(cells[place]);
    sheet_marks_ = {sheet_marks_.point || marks.point, sheet_marks_.comma || marks.comma};
  }
  rows_.push_back(row);
}

void sheet::decimal_evidence::note(std::string_view cell) {
  const bool may_be_news =
      (!point && cell.find('.') != cell.npos) || (!comma && cell.find(',') != cell.npos);
  if (!may_be_news) return;
  const std::string_view shown = split_currency(cell).amount;
  const bool fits_point = in_c_spelling(shown, '.').has_value();
  const bool fits_comma = in_c_spelling(shown, ',').has_value();
  if (fits_point != fits_comma) (fits_point ? point : comma) = true;
}

bool sheet::is_same_name(std::string_view one, std::string_view other) {
  return comparable_name(one) == comparable_name(other);
}

std::optional<std::size_t> sheet::column(std::string_view name) const {
  const auto found = std::ranges::find(header_, comparable_name(name), comparable_name);
  if (found == header_.end()) return std::nullopt;
  return static_cast<std::size_t>(found - header_.begin());
}

std::string_view sheet::text(std::size_t row, std::size_t column) const {
  if (column >= rows_[row].width) return {};
  const std::size_t cell = rows_[row].first_cell + column;
  return std::string_view(text_).substr(bounds_[cell], bounds_[cell + 1] - bounds_[cell]);
}

std::string sheet::spelled(std::size_t row, std::size_t column, std::string_view shown) const {
  const auto with_point = in_c_spelling(shown, '.');
  const auto with_comma = in_c_spelling(shown, ',');
  if (!with_point && !with_comma) {
    fail(row, column,
         text(row, column).empty()
             ? "the cell is empty, but needs a number"
             : fmt::format("{} is not a number", detail::quoted(text(row, column))));
  }
  if (!with_comma || with_point == with_comma) return *with_point;
  if (!with_point) return *with_comma;

  // Like 1,234 or 1.234. Its column tells best, then the other columns, then the separator.
  const decimal_evidence& near = column_marks_[column];
  const auto [point, comma] = near.point || near.comma ? near : sheet_marks_;
  if (point != comma) return point ? *with_point : *with_comma;
  const bool has_comma = shown.find(',') != shown.npos;
  if (!point && has_comma == (separator_ == ';')) return has_comma ? *with_comma : *with_point;
  fail(row, column,
       fmt::format("{} may be {} or {}; write it with a fourth decimal, or with no mark",
                   detail::quoted(trimmed(shown)), *with_point, *with_comma));
}

std::string sheet::number_text(std::size_t row, std::size_t column) const {
  return spelled(row, column, text(row, column));
}

double sheet::number(std::size_t row, std::size_t column) const {
  return parse_cell(number_text(row, column)).value();
}

double sheet::money(std::size_t row, std::size_t column) const {
  return parse_cell(spelled(row, column, split_currency(text(row, column)).amount)).value();
}

std::string sheet::where(std::size_t row, std::size_t column) const {
  return fmt::format("{}, row {}, column {}", name_, rows_[row].number, header_[column]);
}

void sheet::fail(std::size_t row, std::size_t column, std::string_view cause) const {
  throw input_error(fmt::format("{}: {}", where(row, column), cause));
}

}  // namespace throng::detail
