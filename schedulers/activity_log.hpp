#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/actors/address.hpp"
#include "throng/schedulers/rules.hpp"

namespace throng::detail {

/// Writes a turn's log lines, `STEP KIND ACTOR BEHAVIOR [DETAIL]`, into its report. They are
/// printed in block order, so a log under the step clock is the same on any number of threads.
class activity_log {
public:
  explicit activity_log(const rules& run);

  void open(std::string& lines, std::uint64_t step) {
    lines_ = &lines;
    step_ = step;
  }

  bool wants(activity kind) const { return (kinds_ >> static_cast<unsigned>(kind) & 1) != 0; }

  std::size_t end() const { return lines_->size(); }
  /// `position` is an earlier `end()`, for a line that is known only after those it led to.
  void write(activity kind, address actor, std::string_view behavior, std::string_view detail = {},
             std::size_t position = std::string::npos);

private:
  unsigned kinds_ = 0;
  std::string* lines_ = nullptr;
  std::uint64_t step_ = 0;
};

}  // namespace throng::detail
