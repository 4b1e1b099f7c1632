#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace throng::cli {

/// The steps at which one kind of record is due: the multiples of a period, those of a list and, if
/// `has_last`, the last of the run.
class timetable {
public:
  timetable(std::optional<std::uint64_t> period, std::vector<std::uint64_t> listed, bool has_last);

  /// Those from `first` to `last` that have not been taken. Nothing changes over that stretch, so
  /// one multiple of the period stands for the others.
  std::vector<std::uint64_t> take(std::uint64_t first, std::uint64_t last, bool is_end);

private:
  std::optional<std::uint64_t> period_;
  std::vector<std::uint64_t> listed_;
  bool has_last_;
  std::uint64_t first_untaken_ = 0;
};

}  // namespace throng::cli
