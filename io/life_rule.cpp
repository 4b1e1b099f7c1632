#include "throng/io/life_rule.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"
#include "throng/support/errors.hpp"

namespace throng {
namespace {

using detail::is_digit;
using detail::take;

constexpr unsigned max_neighbors = 8;

/// Takes the leading digits as a set of neighbor counts.
std::uint32_t take_counts(std::string_view& rest) {
  std::uint32_t counts = 0;
  for (; !rest.empty() && is_digit(rest.front()) && rest.front() != '9'; rest.remove_prefix(1)) {
    counts |= 1U << (rest.front() - '0');
  }
  return counts;
}

std::string counts_text(std::uint32_t counts) {
  std::string digits;
  for (unsigned count = 0; count <= max_neighbors; ++count) {
    if (((counts >> count) & 1U) != 0) digits += static_cast<char>('0' + count);
  }
  return digits;
}

/// Names the notation, if it is a known one, that `rest` continues after some neighbor counts.
std::string_view cause_of_leftover(std::string_view rest) {
  const char next = detail::to_lower(rest.front());
  if (next == '9') return "a cell has at most 8 neighbors";
  if (next == ':') return "a topology belongs in a pattern file; --size sets the torus";
  if (next == '/' || next == 'g') return "Generations rules have more than two states";
  if (next == 'h') return "the hexagonal neighborhood (H) is not supported";
  if (next == 'v') return "the von Neumann neighborhood (V) is not supported";
  if (std::string_view("-aceijknqrtwyz").find(next) != std::string_view::npos) {
    return "non-totalistic rules (Hensel letters) are not supported";
  }
  return {};
}

[[noreturn]] void refuse(std::string_view text, std::string_view cause = {}) {
  if (cause.empty()) cause = "expected B3/S23, 23/3 (survival/birth), Life, Conway or HighLife";
  throw input_error(fmt::format("rule {}: {}", detail::quoted(text), cause));
}

}  // namespace

life_rule life_rule::parse(std::string_view text) {
  std::string_view rest = detail::trimmed(text);
  if (detail::is_word(rest, "life") || detail::is_word(rest, "conway")) return {};
  if (detail::is_word(rest, "highlife")) return parse("B36/S23");

  const bool birth_first = take(rest, "b");
  const bool labelled = birth_first || take(rest, "s");
  const std::uint32_t first = take_counts(rest);
  const bool slash = take(rest, "/");
  const bool second_labelled = take(rest, birth_first ? "s" : "b");
  const std::uint32_t second = take_counts(rest);

  // Without a single count, what is left is some other name, such as Seeds or WireWorld.
  if (!rest.empty()) refuse(text, (first | second) != 0 ? cause_of_leftover(rest) : "");
  if (!slash && !(labelled && second_labelled)) refuse(text);
  return {birth_first ? first | second << survival_shift : second | first << survival_shift};
}

std::string life_rule::text() const {
  return fmt::format("B{}/S{}", counts_text(table), counts_text(table >> survival_shift));
}

}  // namespace throng
