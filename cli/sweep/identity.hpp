#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/sweep/brief.hpp"

namespace throng::cli::sweep {

/// What tells one sweep from another: all that bears on the tables, and nothing about where or how
/// quickly they are made.
struct identity {
  using texts = std::map<std::string, std::string>;

  static identity of(const brief& sweep);
  /// Throws `input_error`, naming the file, if it is damaged or of a later format.
  static identity read(const std::string& path);
  std::string text() const;

  /// Such as "its --steps is 10, and this one's is 20". Empty if the two differ in no term.
  std::string difference_from(const identity& wanted) const;
  bool has_other_input(const std::string& path, const std::string& hash) const;

  std::string build;
  texts terms = {};
  /// The hash of each file, by its path.
  texts inputs = {};
  /// Only for people.
  std::string command = {};
};

}  // namespace throng::cli::sweep
