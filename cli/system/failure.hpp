#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace throng::cli {

enum exit_status : int { done = 0, run_failed = 1, bad_input = 2, can_resume = 75 };

/// A signal has ended the run, after it wrote a checkpoint.
class halted : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Why a command ends badly.
struct failure {
  exit_status status = run_failed;
  std::string cause;
  /// It follows from the loss of another space, whose own failure would say more.
  bool is_symptom = false;
  /// The space that has died, fallen silent or not started, where a launcher can tell.
  std::optional<unsigned> lost_space = {};
};

/// Thrown in place of an error that has been reported already.
struct reported_failure {
  exit_status status;
};

/// What the exception being handled comes to. Call it only in a `catch`.
failure current_failure();

/// The reverse: throws an error of the failure's status.
[[noreturn]] void throw_as_error(const failure& fault);

}  // namespace throng::cli
