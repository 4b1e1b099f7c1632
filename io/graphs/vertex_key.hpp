#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// What tells a vertex from all others: its id, or a hash of its name. With 95 bits of hash, the
/// odds that two of a billion names are confused are 1 in 10^11, and no lookup has to fetch a name.
struct vertex_key {
  std::uint64_t word;
  /// More of the hash. Zero for an id, and never for a name.
  std::uint32_t check = 0;
  /// May be empty for an id.
  std::string_view spelling = {};

  bool is_name() const { return check != 0; }
};

/// A whole number, in digits or as programs write one that they hold as a real: `7.0`, `1e+05`.
std::optional<std::uint64_t> parse_whole(std::string_view text);

/// The key keeps a view of the text.
vertex_key key_of_vertex(std::string_view text);

/// Likewise, but throws input_error for a text that is empty or too long.
vertex_key key_of_vertex(std::string_view text, const text_position& at);

}  // namespace throng::detail
