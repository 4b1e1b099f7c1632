#pragma once

#include <string>
#include <vector>

#include "throng/cli/request/deployment.hpp"

namespace throng::cli {

/// A process's place in a job that something else has laid out.
struct seat {
  unsigned rank = 0;
  unsigned size = 1;
  /// The spaces on its machine, itself among them.
  unsigned on_machine = 1;

  bool is_one_machine() const { return on_machine == size; }
};

/// All that a space needs to join a job. It holds the job's key, so it travels only on a child's
/// standard input or in a private file.
struct invitation {
  seat place = {};
  /// Where space 0 listens; empty in its own invitation.
  endpoint coordinator = {};
  credentials keys = {};
  /// The launcher's, with its configuration files read: those may be pipes, or only on its host.
  std::vector<argument> arguments = {};
  /// Whether the launcher has a terminal for a progress bar.
  bool shows_progress = false;
  /// Whether the launcher holds the folders, and a handover of them follows.
  bool brings_folders = false;

  /// Sets where the job meets, and as whom this space joins it.
  void fill_in(job& wanted) const;
};

std::string to_bytes(const invitation& card);
/// Reads one invitation and no further. Throws `run_error` if the input holds anything else.
invitation read_invitation(int descriptor);

}  // namespace throng::cli
