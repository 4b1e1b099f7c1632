#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace throng::cli {

using json = nlohmann::ordered_json;

/// On one line, unless it is indented. Paths and results are any bytes, but JSON must be UTF-8.
inline std::string text_of(const json& value, int indent = -1) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace throng::cli
