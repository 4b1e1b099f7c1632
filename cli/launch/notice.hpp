#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::cli {

/// What a launched space tells its launcher. ssh carries only the standard streams, so a notice is
/// a marked line of standard output.
struct notice {
  enum kind_type : char {
    /// With its build id. The space now waits for its invitation.
    started = 's',
    heartbeat = 'b',
    /// With the cause and the exit status, in place of a line on standard error.
    failed = 'f',
    /// The same for a symptom, with the rank of the first peer that it lost, or else -1.
    failed_by_loss = 'o',
    /// It has run to the end, which an exit status of 0 does not prove.
    finished = 'd',

    // The rest come from space 0.

    /// With the host and the port.
    listening = 'l',
    /// With a line about a process that was turned away.
    refusal = 'r',
    gathered = 'g',
    /// The run has been found fit for its folders, so what they hold from now on is this job's.
    under_way = 'u',
    /// It has written its first checkpoint.
    checkpointed = 'c',
    /// The run has ended, and waits for its viewer to quit.
    lingering = 'i',
    /// With the progress bar, or "" to erase it.
    progress = 'p',
    /// With a line about a space that the run goes on without, and its rank.
    written_off = 'w',
    /// With a `file_change` for the launcher to make.
    file = 'm',

    // These come from a worker of a sweep, which sends files too.

    /// With a `Survey` of its machine.
    surveyed = 'v',
    /// With the `Outcome` of its current run.
    outcome = 'e',
    /// Its current run is taking long, so it gives up the others of its batch.
    returned = 't',
  };

  kind_type kind;
  std::string text = {};
  int number = 0;
};

/// Any thread may call this.
void tell_launcher(const notice& news);

/// A stretch of a space's own output, and the notice that followed it.
struct passage {
  std::string_view printed;
  std::optional<notice> told;
};

/// Takes whole lines of output apart.
std::vector<passage> split_notices(std::string_view lines);

}  // namespace throng::cli
