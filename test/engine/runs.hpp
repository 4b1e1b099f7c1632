#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "throng/engine/simulation.hpp"

namespace throng::test {

inline std::int64_t whole_result(const simulation& run, std::string_view name) {
  for (const auto& [declared, value] : run.results()) {
    if (declared == name) return std::get<std::int64_t>(value);
  }
  throw std::out_of_range("no result is named " + std::string{name});
}

/// The text of the `Error` that `action` throws.
template <class Error>
std::string text_thrown(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace throng::test
