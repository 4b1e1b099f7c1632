#include "throng/actors/address.hpp"

#include <fmt/format.h>

namespace throng {

std::string to_string(address actor) {
  using namespace detail;
  if (!actor) return "nobody";
  const seat_id seat = seat_of(actor);
  if (generation_of(seat) == 0) return fmt::format("{}.{}", block_of(actor), seat);
  return fmt::format("{}.{}.{}", block_of(actor), slot_of(seat), generation_of(seat));
}

}  // namespace throng
