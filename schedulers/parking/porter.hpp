#pragma once

#include <cstdint>

#include "throng/schedulers/parking/attic.hpp"
#include "throng/schedulers/turn_pool.hpp"

namespace throng::detail {

/// Puts blocks away and fetches them back. Any thread may, for a block that it has to itself.
///
/// A parked block is a shell with its identity, its lease, its mailbox and a `block::absence`,
/// which is all that a barrier asks of it. So mail is posted to it as to any other.
class porter {
public:
  explicit porter(const rules& run)
      : disk_(run.overflow), attic_(run.options.spill_dir), turns_(run) {}

  void park(resident& block, std::uint64_t most_compressed);
  /// Also makes up for the phases that it owes.
  void wake(resident& block);

  /// Moves to disk the mail and cargo that a parked block has received, sent, or is going to send.
  void stow_mail(resident& block);
  /// The bytes that this would free, once the block is parked.
  static std::uint64_t loose_bytes(resident& block);

  attic& store() { return attic_; }

private:
  void rehearse(resident& tile);
  void run_errand(resident& tile, errand task, const moment& when, std::span<const cargo> received,
                  turn_report& report);

  const stower& disk_;
  attic attic_;
  turn_pool turns_;
};

}  // namespace throng::detail
