#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "throng/cli/request/command_line.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli {

/// A flag that a command has beside those of a run, and that no file can set.
template <class Request>
struct own_flag {
  std::string_view name;
  /// What a value looks like; empty for a switch.
  std::string_view placeholder;
  std::string_view help;
  void (*set)(Request&, const argument&);
};

/// The flags of a command: its own, and those that are left for the run.
struct sorted_flags {
  std::vector<argument> own;
  std::vector<argument> others;
};

/// Applies those of the words that are in `rows`.
template <class Request>
sorted_flags apply_own_flags(std::span<const own_flag<Request>> rows,
                             std::span<const std::string_view> words, Request& asked) {
  sorted_flags sorted;
  for (argument& typed : read_flags(words)) {
    const auto row = std::ranges::find_if(
        rows, [&](const auto& each) { return detail::same_name(each.name, typed.name); });
    if (row == rows.end()) {
      sorted.others.push_back(typed);
      continue;
    }
    if (row->placeholder.empty() && typed.value.empty()) typed.value = "true";
    require_one_value(typed);
    row->set(asked, sorted.own.emplace_back(typed));
  }
  return sorted;
}

}  // namespace throng::cli
