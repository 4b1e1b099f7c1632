#pragma once

#include <cstdint>
#include <optional>

#include "throng/cli/launch/role.hpp"
#include "throng/cli/output/scribe.hpp"
#include "throng/cli/request/request.hpp"
#include "throng/cli/system/lock_file.hpp"
#include "throng/cli/system/timing.hpp"

namespace throng::cli {

/// Writes the checkpoints that `--checkpoint` asks for; without that flag it does nothing. All
/// spaces make each call together.
class checkpointer {
public:
  /// Space 0 makes the folder and keeps other runs out. Throws `input_error` if the folder cannot
  /// be written, is in use, or holds another run's checkpoints that may not be overwritten. For a
  /// precaution, that waits until one is written.
  checkpointer(const simulation& run, const request& in_force, role& part);

  /// For `scribe::advance`: writes one whenever it is due. Empty if none ever is.
  std::function<void()> periodic(scribe& records, const checkpoint_notes& notes);
  /// Unless this step has one.
  void write(scribe& records, checkpoint_notes notes);
  /// The same for a run that has come to its end, if the policy wants one.
  void write_at_end(scribe& records, const checkpoint_notes& notes);

private:
  void claim_folder();
  bool is_due() const;
  void write_in_passing(scribe& records, const checkpoint_notes& notes);

  const simulation& run_;
  const request& asked_;
  role& part_;
  std::optional<lock_file> lock_;
  std::optional<std::uint64_t> written_at_;
  const std::uint64_t first_step_ = run_.step();
  const stopwatch elapsed_;
  std::optional<double> due_at_seconds_ = asked_.saving.every_seconds;
  bool has_given_up_ = false;
};

}  // namespace throng::cli
