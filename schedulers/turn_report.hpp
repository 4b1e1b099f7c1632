#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/parcel.hpp"
#include "throng/schedulers/freight.hpp"
#include "throng/schedulers/totals.hpp"

namespace throng::detail {

struct founding {
  enum kind_type : std::uint8_t { brood, apart, active, services };

  block_id id;
  kind_type kind;
  /// As named; unset leaves it to the id.
  std::optional<std::uint32_t> space = {};
};

/// An actor asks to migrate.
struct departure {
  seat_id seat;
  /// The block of one that it will be, or is already.
  block_id migrant;
  std::uint32_t space;
};

/// An actor has thrown, and its watchers are being told.
struct alarm {
  address actor;
  std::size_t watchers;
  std::string text;
};

/// What became of one watcher's copy of an alarm.
struct verdict {
  address actor;
  bool taken;
};

/// All that a turn does outside its own block.
struct turn_report {
  block_id source = 0;
  std::vector<founding> foundings;
  std::vector<parcel> parcels;
  /// The first `due` of the parcels that have left for other spaces.
  tick shipped_due = never;
  /// For every block of every space, and of this one.
  std::vector<parcel> broadcasts;
  std::vector<parcel> local_broadcasts;
  shipment cargo_out;
  std::vector<departure> departures;
  std::vector<alarm> alarms;
  std::vector<verdict> verdicts;
  /// Whether an actor has heard that a request of its own was forwarded, maybe to a lost space.
  bool has_new_debtors = false;
  totals change;
  std::string log;
  std::exception_ptr error;

  void clear_mail() {
    foundings.clear();
    parcels.clear();
    shipped_due = never;
    broadcasts.clear();
    local_broadcasts.clear();
  }
};

}  // namespace throng::detail
