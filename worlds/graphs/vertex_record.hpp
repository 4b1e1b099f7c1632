#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/worlds/graphs/refs.hpp"

namespace throng {

/// What a graph's source says of a vertex that is being made.
class vertex_record : public vertex_label {
public:
  vertex_record(const graph_outline& outline, std::uint32_t index, vertex_ref where);

  bool has(std::string_view attribute) const;
  /// NaN where the value is missing. Both throw `input_error` if there is no such attribute, and
  /// the first if it holds text.
  double number(std::string_view attribute) const;
  std::string text(std::string_view attribute) const;
  using vertex_label::text;

private:
  const vertex_column& column(std::string_view attribute) const;

  const graph_outline& outline_;
  std::uint32_t index_;
};

}  // namespace throng
