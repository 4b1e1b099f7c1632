#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "throng/cli/request.hpp"

namespace throng::cli {

/// Empty where the choice is left to the model or the machine.
using flag_value = std::optional<std::variant<bool, std::uint64_t, double, std::string>>;

/// A row of the one table behind the flags, the configuration keys, the help and the manifest.
struct flag {
  std::string_view name;
  /// What a value looks like; empty for a switch.
  std::string_view placeholder;
  std::string_view help;
  /// Null for a flag that acts before there is a request, and so has no key in a file.
  void (*set)(request&, const argument&) = nullptr;
  /// Null for a flag that has no bearing on the run, and so no place in the manifest.
  flag_value (*get)(const request&) = nullptr;

  bool is_switch() const { return placeholder.empty(); }
};

/// In the order that the help shows them.
std::span<const flag> flags();
/// Null if the runner has no such flag.
const flag* find_flag(std::string_view name);

}  // namespace throng::cli
