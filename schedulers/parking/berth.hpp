#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <vector>

#include "throng/actors/state_type.hpp"
#include "throng/actors/stowed.hpp"
#include "throng/schedulers/block.hpp"
#include "throng/schedulers/rules.hpp"

namespace throng::detail {

struct resident;

/// What parking keeps of one block.
struct berth {
  /// What a tile's next errand would do, as tried out on it just before it was parked.
  struct forecast {
    errand task;
    shipment cargo_out;
    block::absence after;
  };

  /// A phase that a tile has slept through, and makes up for when it wakes.
  struct debt {
    errand task;
    moment when;
    /// Each part is addressed with its sender.
    shipment cargo_in;
  };

  /// All but its mail. It outlasts a wake for as long as nothing is changed.
  stowed image = {};
  std::vector<const state_type*> types = {};
  tick last_turn = 0;
  std::optional<forecast> foreseen = {};
  std::vector<debt> debts = {};

  // As the pager has it in its books.
  std::uint64_t live = 0;
  std::uint64_t parked = 0;
  std::uint64_t bytes = 0;
  /// The part of `bytes` that is in its report, and so about to be another's.
  std::uint64_t outgoing_bytes = 0;
  /// With the mail that it had when it was last awake.
  std::uint64_t bytes_awake = 0;
  /// The size of its last image, which unlike its footprint covers what its fields allocate.
  std::uint64_t bytes_saved = 0;

  unsigned holders = 0;
  /// A thread is putting it away.
  bool is_in_transit = false;
  /// Where it waits to be put away, if anywhere.
  std::list<resident*>* queue = nullptr;
  std::list<resident*>::iterator place = {};
};

}  // namespace throng::detail
