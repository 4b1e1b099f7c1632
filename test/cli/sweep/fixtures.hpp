#pragma once

#include <map>
#include <string>
#include <vector>

#include "test/cli/fixtures.hpp"

namespace throng::cli::test {

using table = std::vector<std::map<std::string, std::string>>;

/// Without the column `seconds`.
table table_in(const std::string& path);
words column_of(const table& rows, const std::string& name);

/// A sweep with a folder of its own.
struct swept {
  /// `program` is the runner with its model, or a program that has only one.
  explicit swept(words program) : command(std::move(program) + words{"--out", out.path()}) {}

  process_result run(const words& flags = {}) const { return process(command + flags).wait(); }
  /// Requires success.
  table rows_after(const words& flags = {}) const;
  table rows() const { return table_in(out.path("runs.csv")); }

  scratch_folder out;
  words command;
};

inline const words life_sweep{THRONG_RUNNER, "sweep", "life", "--size=20x10", "--steps=5"};
inline const words nap_sweep{THRONG_NAPPER, "sweep"};

}  // namespace throng::cli::test
