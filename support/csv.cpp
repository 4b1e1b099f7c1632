#include "throng/support/csv.hpp"

#include <array>
#include <charconv>
#include <utility>

namespace throng::detail {
namespace {

void append_digits(std::string& text, auto number) {
  if (number != number) return;  // NOLINT(misc-redundant-expression): NaN, for any type.
  std::array<char, 32> digits;
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

}  // namespace

void append_number(std::string& text, std::int64_t number) { append_digits(text, number); }
void append_number(std::string& text, std::uint64_t number) { append_digits(text, number); }
void append_number(std::string& text, double number) { append_digits(text, number); }
void append_number(std::string& text, float number) { append_digits(text, number); }

std::string& csv_writer::next_cell() {
  if (std::exchange(has_cell_, true)) rows_ += ',';
  return rows_;
}

void csv_writer::add_text(std::string_view text) {
  const bool is_like_comment = text.find_first_of("#%") == 0 || text.starts_with("//");
  const bool needs_quotes = is_like_comment || text.find_first_of(",;\"\t\r\n") != text.npos;
  std::string& cell = next_cell();
  if (needs_quotes) cell += '"';
  const bool is_number = text.size() > 1 && text.find_first_of("+-") == 0 &&
                         text.find_first_not_of("0123456789", 1) == text.npos;
  if (text.find_first_of("=+-@\t\r") == 0 && !is_number) cell += '\'';
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  if (needs_quotes) cell += '"';
}

void csv_writer::end_row() {
  constexpr std::size_t piece_size = std::size_t{64} << 10;
  rows_ += '\n';
  has_cell_ = false;
  if (rows_.size() >= piece_size) flush();
}

void csv_writer::flush() {
  out_(rows_);
  rows_.clear();
}

}  // namespace throng::detail
