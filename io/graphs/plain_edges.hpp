#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "throng/io/text/line_stream.hpp"
#include "throng/io/text/text_scan.hpp"

// The fast lane, for lines of two ids and perhaps a weight. It refuses nothing: it stops at any
// other line and leaves it to the general reader, which would give the same edges for all lines.
namespace throng::detail {

/// What may follow the two ids.
struct plain_edge_form {
  /// A space stands for any run of spaces and tabs.
  char separator = ' ';
  bool allows_weight = true;
  bool allows_point = true;
  /// How many may follow the weight.
  std::size_t further_numbers = 0;
};

struct plain_edge {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  double weight = 1;
  bool has_weight = false;
};

/// A position in the padded lines of a `line_stream`.
class plain_edge_scanner {
public:
  plain_edge_scanner(std::string_view lines, const plain_edge_form& form)
      : at_(lines.begin()), end_(lines.end()), form_(form) {}

  const char* position() const { return at_; }

  /// If true, it has moved to the next line.
  bool take_line(plain_edge& edge) {
    if (form_.separator == ' ') skip_blanks();
    if (!take_number(edge.from) || !take_separator() || !take_number(edge.to)) return false;
    if (take_line_end()) return true;
    if (!take_separator()) return false;
    if (take_line_end()) return true;
    if (!form_.allows_weight || !take_weight(edge.weight)) return false;
    edge.has_weight = true;
    if (take_line_end()) return true;
    if (!take_separator()) return false;
    for (std::size_t left = form_.further_numbers; left > 0; --left) {
      skip_number();
      if (!take_separator()) break;
    }
    return take_line_end();
  }

private:
  void skip_blanks() {
    while (*at_ == ' ' || *at_ == '\t') ++at_;
  }

  void skip_number() {
    while (is_digit(*at_) || *at_ == '.' || *at_ == '-') ++at_;
  }

  bool take_character(char wanted) {
    if (*at_ != wanted) return false;
    ++at_;
    return true;
  }

  bool take_separator() {
    if (form_.separator != ' ') return take_character(form_.separator);
    const char* const start = at_;
    skip_blanks();
    return at_ != start;
  }

  bool take_line_end() {
    take_character('\r');
    return take_character('\n');
  }

  /// Digits without a leading zero. Eight at a time, since a branch on each is mispredicted.
  bool take_number(std::uint64_t& value) {
    static_assert(std::endian::native == std::endian::little && line_stream::padding >= 8);
    static constexpr std::array<std::uint32_t, 9> powers_of_ten = {
        1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    if (!is_digit(at_[0]) || (at_[0] == '0' && is_digit(at_[1]))) return false;
    value = 0;
    do {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, at_, sizeof bytes);
      bytes ^= '0' * each_byte;
      const std::uint64_t others = (bytes | (bytes + 6 * each_byte)) & (0xf0 * each_byte);
      const auto count = static_cast<unsigned>(std::countr_zero(others)) / 8;
      at_ += count;
      if (__builtin_mul_overflow(value, powers_of_ten[count], &value) ||
          __builtin_add_overflow(value, join_digits(bytes << (64 - 8 * count)), &value)) {
        return false;
      }
    } while (is_digit(*at_));
    return true;
  }

  /// Joins eight digits, the first in the lowest byte, into pairs, then fours, then one number.
  static std::uint64_t join_digits(std::uint64_t digits) {
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    return (digits * 10'000 + (digits >> 32)) & 0xffffffff;
  }

  bool take_weight(double& weight) {
    const char* const start = at_;
    std::uint64_t whole = 0;
    if (take_number(whole) && (is_blank(*at_) || *at_ == form_.separator)) {
      weight = static_cast<double>(whole);
      return true;
    }
    if (!form_.allows_point) return false;
    const auto [end, error] = std::from_chars(start, end_, weight);
    at_ = end;
    return error == std::errc{} && std::isfinite(weight);
  }

  const char* at_;
  const char* end_;
  plain_edge_form form_;
};

/// Offers the coming lines to `accept` for as long as they are plain and it returns true.
void take_plain_edges(line_stream& lines, const plain_edge_form& form, auto accept) {
  for (std::string_view text = lines.ahead(); !text.empty(); text = lines.ahead()) {
    plain_edge_scanner scanner(text, form);
    const char* taken = text.begin();
    std::size_t count = 0;
    for (plain_edge edge; taken != text.end() && scanner.take_line(edge) && accept(edge);
         edge = {}) {
      taken = scanner.position();
      ++count;
    }
    lines.skip(static_cast<std::size_t>(taken - text.begin()), count);
    if (taken != text.end()) return;
  }
}

}  // namespace throng::detail
