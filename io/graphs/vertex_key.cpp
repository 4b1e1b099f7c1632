#include "throng/io/graphs/vertex_key.hpp"

#include <cmath>

#include <fmt/core.h>
#include <xxhash.h>

#include "throng/io/text/text_scan.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::detail {

std::optional<std::uint64_t> parse_whole(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !is_digit(text[0])) return std::nullopt;
  if (const auto plain = parse_digits(text)) return plain;

  const std::size_t point = text.find('.');
  if (point != text.npos && text.find_first_not_of('0', point + 1) == text.npos) {
    return parse_digits(text.substr(0, point));
  }
  // Without a sign in its exponent, it is more likely a code in hexadecimal.
  if (text.find('+') == text.npos) return std::nullopt;
  const std::optional<double> value = parse_number<double>(text);
  if (!value || *value >= 0x1p53 || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::uint64_t>(*value);
}

vertex_key key_of_vertex(std::string_view text) {
  if (!text.empty() && !is_letter(text[0])) {
    if (const auto id = parse_whole(text)) return {*id, 0, text};
  }
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return {hash.low64, static_cast<std::uint32_t>(hash.high64) | 1, text};
}

vertex_key key_of_vertex(std::string_view text, const text_position& at) {
  constexpr std::size_t max_name_bytes = std::size_t{1} << 16;
  if (text.empty()) at.fail("a vertex is missing");
  if (text.size() > max_name_bytes) {
    at.fail(fmt::format("the name {} is longer than {} KiB", quoted(text), max_name_bytes >> 10));
  }
  return key_of_vertex(text);
}

}  // namespace throng::detail
