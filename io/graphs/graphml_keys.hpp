#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "throng/io/graphs/graph_draft.hpp"
#include "throng/io/graphs/xml_stream.hpp"

namespace throng::detail {

/// What the `data` elements with one key mean.
struct graphml_key {
  /// Null unless it is an attribute of the vertices.
  attribute_draft* attribute = nullptr;
  bool is_weight = false;
  bool is_boolean = false;
  bool is_number = false;

  /// Throws input_error for a value that is not of the key's type.
  void set(std::uint32_t vertex, std::string_view value, const text_position& at) const;
};

class graphml_keys {
public:
  const graphml_key& declare(const xml_tag& key, graph_draft& draft);
  const graphml_key& find(const xml_tag& data) const;

private:
  std::map<std::string, graphml_key, std::less<>> keys_;
  /// NetworkX declares a key for each type that an attribute's values have.
  std::map<std::string, attribute_draft*> attributes_;
};

/// The value of an XML Schema boolean, in any case. Throws input_error if it is none.
bool read_xml_boolean(std::string_view text, const text_position& at);

}  // namespace throng::detail
