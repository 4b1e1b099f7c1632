#include "throng/io/graphs/graphml_keys.hpp"

#include <fmt/core.h>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

void graphml_key::set(std::uint32_t vertex, std::string_view value, const text_position& at) const {
  if (is_boolean && !value.empty()) value = read_xml_boolean(value, at) ? "1" : "0";
  if (is_number && is_text_cell(value)) {
    at.fail(fmt::format("the {} {} is not a number", attribute->name(), quoted(value)));
  }
  attribute->set(vertex, value, at);
}

const graphml_key& graphml_keys::declare(const xml_tag& key, graph_draft& draft) {
  const std::string_view id = key["id"].value_or("");
  const auto [entry, is_new] = keys_.try_emplace(std::string(id));
  if (!is_new) key.at.fail(fmt::format("the key {} is declared twice", quoted(id)));
  graphml_key& meaning = entry->second;
  if (key["yfiles.type"]) return meaning;  // How yEd draws things.

  const std::string name(key["attr.name"].value_or(id));
  const std::string_view domain = key["for"].value_or("all");
  const std::string_view type = key["attr.type"].value_or("string");
  meaning.is_weight = (domain == "edge" || domain == "all") && is_word(name, "weight");
  meaning.is_boolean = type == "boolean";
  meaning.is_number = type == "int" || type == "long" || type == "float" || type == "double";
  if (domain == "node" || domain == "all") {
    attribute_draft*& attribute = attributes_[name];
    if (attribute == nullptr) attribute = &draft.add_attribute(attribute_draft(name), key.at);
    if (type == "string") attribute->keep_as_text();
    meaning.attribute = attribute;
  }
  return meaning;
}

const graphml_key& graphml_keys::find(const xml_tag& data) const {
  const std::string_view id = data["key"].value_or("");
  if (const auto entry = keys_.find(id); entry != keys_.end()) return entry->second;
  data.at.fail(fmt::format("the key {} is not declared", quoted(id)));
}

bool read_xml_boolean(std::string_view text, const text_position& at) {
  if (is_word(text, "true") || text == "1") return true;
  if (is_word(text, "false") || text == "0") return false;
  at.fail(fmt::format("{} is neither true nor false", quoted(text)));
}

}  // namespace throng::detail
