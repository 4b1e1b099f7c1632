#pragma once

#include <cstdint>
#include <optional>

namespace throng::detail {

/// Decides when blocks take their turns.
class clock {
public:
  virtual ~clock() = default;

  /// Runs to the end of step `last` or, given none, until all is quiet.
  virtual void run(std::optional<std::uint64_t> last) = 0;
  /// Any thread may call these two.
  virtual void stop() = 0;
  virtual std::uint64_t step() const = 0;
};

}  // namespace throng::detail
