#include <fmt/core.h>

#include "throng/io/life/life_formats.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

bool take_key(std::string_view& rest, std::string_view key) {
  std::string_view after = rest;
  if (!take(after, key) || !take(after, "=")) return false;
  rest = after;
  return true;
}

std::int32_t take_side(const text_lines& at, std::string_view& rest, std::string_view key) {
  const std::int32_t side = take_integer(rest).value_or(-1);
  if (side < 0 || side > max_pattern_side) {
    at.fail(fmt::format("{} must be a whole number from 0 to {}", key, max_pattern_side));
  }
  return side;
}

void read_header(const text_lines& at, life_draft& draft) {
  extent& size = draft.declared_size ? *draft.declared_size : draft.declared_size.emplace();
  for (std::string_view rest = at.line(); !rest.empty(); take_separator(rest)) {
    if (take_key(rest, "x")) {
      size.width = take_side(at, rest, "x");
    } else if (take_key(rest, "y")) {
      size.height = take_side(at, rest, "y");
    } else if (take_key(rest, "rule")) {
      // The rule takes the rest of the line, as a torus has a comma of its own.
      draft.set_rule(at, rest.substr(0, rest.find_last_not_of(",;") + 1));
      return;
    } else {
      at.fail(fmt::format("expected a header like 'x = 3, y = 3, rule = B3/S23', found {}",
                          quoted(trimmed(rest))));
    }
  }
}

/// Decodes runs line by line. A count carries over, since a line may be wrapped anywhere.
class run_decoder {
public:
  run_decoder(const text_lines& at, life_draft& draft) : at_(at), draft_(draft) {}

  /// True once the closing '!' is read.
  bool decode_line() {
    for (const char c : at_.line()) {
      if (is_digit(c)) {
        add_digit(c);
      } else if (c == '!') {
        return true;
      } else if (!is_blank(c)) {
        apply(c);
      }
    }
    return false;
  }

private:
  void add_digit(char digit) {
    count_ = (has_count_ ? count_ * 10 : 0) + (digit - '0');
    has_count_ = true;
    if (count_ > max_pattern_side) {
      at_.fail(fmt::format("a run count is above {}", max_pattern_side));
    }
  }

  void apply(char tag) {
    const std::int64_t count = has_count_ ? count_ : 1;
    has_count_ = false;
    if (count == 0) at_.fail("a run count is zero");
    switch (to_lower(tag)) {
      case 'o':
        draft_.add_run(at_, x_, y_, count);
        [[fallthrough]];
      case 'b':
        x_ += count;
        break;
      case '$':
        x_ = 0;
        y_ += count;
        break;
      default:
        refuse(tag);
    }
  }

  [[noreturn]] void refuse(char tag) const {
    if (is_rle_header(at_.line())) at_.fail("the pattern above this header lacks its '!'");
    at_.fail(fmt::format("{} {}; expected b (dead), o (alive), $ or !", quoted({&tag, 1}),
                         is_letter(tag) || tag == '.' ? "is a multi-state cell" : "is not RLE"));
  }

  const text_lines& at_;
  life_draft& draft_;
  bool has_count_ = false;
  std::int64_t count_ = 0;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
};

}  // namespace

bool is_rle_header(std::string_view line) {
  return take_key(line, "x") || take_key(line, "y") || take_key(line, "rule");
}

void read_rle(text_lines& lines, life_draft& draft) {
  run_decoder decoder(lines, draft);
  bool in_body = false;
  do {
    if (lines.line().starts_with('#')) {
      draft.read_comment(lines);
    } else if (!in_body && is_rle_header(lines.line())) {
      read_header(lines, draft);
    } else {
      in_body = true;
      if (decoder.decode_line()) return;
    }
  } while (lines.next());
  lines.fail("the pattern does not end with '!'; the file may be cut short");
}

}  // namespace throng::detail
