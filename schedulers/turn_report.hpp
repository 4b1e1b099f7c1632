#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/parcel.hpp"
#include "throng/schedulers/totals.hpp"

namespace throng::detail {

struct founding {
  enum kind_type : std::uint8_t { brood, apart, active };

  block_id id;
  kind_type kind;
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
  std::vector<founding> foundings;
  std::vector<parcel> parcels;
  std::vector<alarm> alarms;
  std::vector<verdict> verdicts;
  totals change;
  std::string log;
  std::exception_ptr error;
};

}  // namespace throng::detail
