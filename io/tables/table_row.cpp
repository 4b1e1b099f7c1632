#include "throng/io/tables/table_row.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// Leaves the separator in `rest`.
inline std::string_view take_plain_cell(std::string_view& rest, char separator) {
  std::string_view cell = separator == ' '
                              ? std::string_view{rest.begin(), std::ranges::find_if(rest, is_blank)}
                              : rest.substr(0, rest.find(separator));
  rest.remove_prefix(cell.size());
  while (!cell.empty() && is_blank(cell.back())) cell.remove_suffix(1);
  return cell;
}

}  // namespace

bool is_filled_table_line(std::string_view line) {
  if (!line.empty() && (is_letter(line[0]) || is_digit(line[0]))) return true;
  line = trimmed(line);
  return !is_table_comment(line) && !is_empty_record(line);
}

void require_few_cells(std::string_view line, const text_position& at) {
  constexpr std::ptrdiff_t max_separators = 1'000'000;
  const auto may_separate = [](char c) { return is_blank(c) || c == ',' || c == ';' || c == '|'; };
  if (std::ssize(line) > max_separators &&
      std::ranges::count_if(line, may_separate) > max_separators) {
    at.fail(fmt::format("the row has more than {} separators and blanks", max_separators));
  }
}

bool is_table_comment(std::string_view line) {
  if (starts_with_spreadsheet_error(line)) return false;
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
}

std::string_view mark_that_may_start_name(std::string_view line) {
  const std::string_view mark = line.substr(0, line.starts_with('/') ? 2 : 1);
  if (!is_table_comment(line) || line == mark) return {};
  return is_blank(line[mark.size()]) || line[mark.size()] == line[0] ? "" : mark;
}

void refuse_as_name_or_comment(const text_position& at, std::string_view cell) {
  at.fail(fmt::format("{} may be a name or start a comment; quote it, or put a space after the {}",
                      quoted(cell), mark_that_may_start_name(cell)));
}

table_row::table_row(std::string_view line, char separator) : separator_(separator) { split(line); }

table_row::table_row(std::string_view line) : table_row(line, ' ') {
  // A later one wins a tie.
  for (const char separator : {',', '\t', ';'}) {
    if (line.find(separator) == std::string_view::npos) continue;
    table_row other(line, separator);
    if (std::pair(other.values(), words()) >= std::pair(values(), other.words())) {
      *this = std::move(other);
    }
  }
}

void table_row::split(std::string_view line) {
  cells_.clear();
  rewritten_.clear();
  is_open_ = has_stray_quote_ = false;
  for (const char* next = line.begin();; ++next) {
    next = std::find_if(next, line.end(),
                        [this](char c) { return !is_blank(c) || (c == separator_ && c != ' '); });
    if (next != line.end() && *next == '"') {
      next = add_quoted_cell({next, line.end()});
    } else if (next != line.end() || separator_ != ' ') {
      std::string_view rest{next, line.end()};
      const std::string_view cell = take_plain_cell(rest, separator_);
      cells_.emplace_back(cell.data(), cell.size());
      next = rest.begin();
    }
    if (next == line.end()) return;
  }
}

const char* table_row::add_quoted_cell(std::string_view text) {
  std::size_t close = text.find('"', 1);
  while (close != text.npos && text.substr(close).starts_with("\"\"")) {
    close = text.find('"', close + 2);
  }
  if (close == text.npos) {
    is_open_ = true;
    cells_.push_back(text);
    return text.end();
  }
  std::string_view rest = text.substr(close + 1);
  if (const std::string_view tail = take_plain_cell(rest, separator_); tail.empty()) {
    const std::string_view inside = text.substr(1, close - 1);
    cells_.push_back(with_single_quotes(keeps_quoted_blanks_ ? inside : trimmed(inside)));
  } else {
    has_stray_quote_ = true;
    cells_.emplace_back(text.begin(), tail.end());
  }
  return rest.begin();
}

std::string_view table_row::with_single_quotes(std::string_view doubled) {
  if (doubled.find('"') == doubled.npos) return doubled;
  std::string& cell = rewritten_.emplace_front();
  for (std::size_t i = 0; i < doubled.size(); i += doubled[i] == '"' ? 2U : 1U) cell += doubled[i];
  return cell;
}

std::span<const std::string_view> table_row::filled() const& {
  std::size_t count = cells_.size();
  while (count > 0 && cells_[count - 1].empty()) --count;
  return cells().first(count);
}

std::size_t table_row::values() const {
  return cells_.size() - static_cast<std::size_t>(std::ranges::count(cells_, "")) - words();
}

std::size_t table_row::words() const {
  return static_cast<std::size_t>(std::ranges::count_if(cells_, is_text_cell));
}

}  // namespace throng::detail
