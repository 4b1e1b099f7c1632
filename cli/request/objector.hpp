#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "throng/schedulers/settings.hpp"

namespace throng::cli {

/// Whether it was written as a flag, and not in a file.
bool is_typed(const argument& given);

/// Refuses flags that do not go with the rest of a command.
class objector {
public:
  explicit objector(std::span<const argument> given) : given_(given.begin(), given.end()) {}
  /// A key in a file may be of no use to a run, as it serves many.
  static objector to_typed(std::span<const argument> given);

  /// If the cause applies and one of the flags is given, throws `input_error` with where it was
  /// written.
  void operator()(std::initializer_list<std::string_view> flags, bool applies,
                  std::string_view cause) const;

private:
  std::vector<argument> given_;
};

}  // namespace throng::cli
