#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <nlohmann/json.hpp>

#include "test/cli/job_fixtures.hpp"

namespace throng::cli::test {

/// The folders of a run that has output and checkpoints.
struct saved_run {
  words saving() const { return {"--out", out.path(), "--checkpoint", saved.path()}; }
  words resuming() const { return saving() + words{"--resume", saved.path()}; }
  bool has_checkpoint() const;

  scratch_folder out;
  scratch_folder saved;
};

using files_by_name = std::map<std::string, std::string>;

/// All that a folder holds but the run's identity. Of the manifest, it leaves out what names the
/// layout.
files_by_name output_in(const scratch_folder& folder);
/// The same of a run that has no checkpoints.
files_by_name unbroken_output(const words& command);
void check_same_files(const files_by_name& found, const files_by_name& expected);

/// The runner, in which the nth write or flush of a file is to `die` or to `fail`.
words sabotaged(std::string_view mishap, std::uint64_t nth);

}  // namespace throng::cli::test
