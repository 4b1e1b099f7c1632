#pragma once

#include <optional>
#include <string_view>

#include "throng/io/text/byte_stream.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

struct xml_tag {
  /// Without the prefix of its namespace.
  std::string_view name;
  /// Names and values by turns, and then a null.
  const char* const* attributes;
  text_position at;

  std::optional<std::string_view> operator[](std::string_view attribute) const;
};

class xml_listener {
public:
  virtual ~xml_listener() = default;

  /// False to hear no more of this element: neither its children nor its end.
  virtual bool open(const xml_tag& tag) = 0;
  /// `text` is the element's own, after the last child that was heard of, and trimmed.
  virtual void close(std::string_view text, const text_position& at) = 0;
};

/// Holds one tag or text at a time, and loads no external entity. Throws input_error for bad XML.
void stream_xml(byte_stream& bytes, xml_listener& listener);

}  // namespace throng::detail
