#pragma once

#include <cstdint>
#include <optional>

#include "throng/cli/sweep/flags.hpp"

namespace throng::cli::sweep {

/// A machine's cores and memory, cut into equal shares, one for each job. A run that needs more
/// memory takes several, so the runs together never have more than there is.
class shares {
public:
  /// `slots` is what a file of hosts asks for, and `runs` those that the machine may expect.
  shares(const sweep_request& asked, unsigned cores, std::uint64_t available_bytes,
         std::optional<unsigned> slots, std::uint64_t runs);

  unsigned count() const { return count_; }
  /// All of them, if even that is too little.
  unsigned needed_for(double bytes) const;
  /// What a run may take that has so many.
  std::uint64_t bytes_of(unsigned taken) const;
  unsigned threads_of(unsigned taken) const;
  /// The `--max-memory` that keeps a run within all of them.
  std::uint64_t cap() const;

private:
  unsigned cores_;
  std::uint64_t bytes_;
  unsigned count_;
};

}  // namespace throng::cli::sweep
