#pragma once

#include <span>
#include <vector>

#include "throng/schedulers/forwarding.hpp"
#include "throng/schedulers/stage.hpp"
#include "throng/spaces/cluster.hpp"
#include "throng/spaces/steps/balancer.hpp"

namespace throng::detail {

/// The second round of a barrier, for the steps that need one: leases are renewed, spent blocks
/// retire, migrants get blocks of their own, and blocks change spaces. It comes once all mail is
/// posted, so a block travels with its mail and none is ever late.
class housekeeping {
public:
  housekeeping(const rules& run, stage& blocks, cluster& spaces)
      : rules_(run), stage_(blocks), spaces_(spaces) {}

  const forwarding& migrants() const { return migrants_; }
  forwarding& migrants() { return migrants_; }

  /// Whether a block that has just had its turn may give other spaces something to do.
  static bool has_chores(const resident& block);
  /// All spaces call this together. The blocks in `due` may be gone afterwards.
  void run(std::span<resident* const> due, std::span<const balancer::transfer> transfers,
           tick soonest);

private:
  wire::Chore& add_chore(wire::Chore::Kind kind, block_id source, const resident& subject);
  void tidy(resident& block, tick soonest);
  void move(resident& block, block_id source, std::uint32_t space);
  void carry_out(const wire::Chore& chore);

  const rules& rules_;
  stage& stage_;
  cluster& spaces_;
  forwarding migrants_;
  wire::Marker ours_;
};

}  // namespace throng::detail
