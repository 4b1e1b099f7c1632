#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "throng/cli/request/request.hpp"

namespace throng::cli {

/// Empty where the choice is left to the model or the machine.
using flag_value = std::optional<std::variant<bool, std::uint64_t, double, std::string>>;

std::string to_text(const flag_value& value, std::string_view if_empty);

/// Whether each space may have a value of its own, or the whole job must agree on one.
enum class flag_scope : std::uint8_t { space, job };

/// A row of the tables behind the flags, the configuration keys, the help and the manifest.
struct flag {
  std::string_view name;
  /// What a value looks like; empty for a switch.
  std::string_view placeholder;
  std::string_view help;
  /// Null for a flag that acts before there is a request, and so has no key in a file.
  void (*set)(request&, const argument&) = nullptr;
  /// Null for a flag that has no bearing on the run, and so no place in the manifest.
  flag_value (*get)(const request&) = nullptr;
  flag_scope scope = flag_scope::space;

  bool is_switch() const { return placeholder.empty(); }
};

/// The flags of a run, in the order that the help shows them.
std::span<const flag> flags();
/// Further ones, which say where the spaces run and how they are linked.
std::span<const flag> launch_flags();
/// Null if the runner has no such flag.
const flag* find_flag(std::string_view name);

}  // namespace throng::cli
