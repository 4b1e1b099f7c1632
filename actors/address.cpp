#include "throng/actors/address.hpp"

#include <fmt/format.h>

namespace throng {

std::string to_string(address actor) {
  using namespace detail;
  if (!actor) return "nobody";
  const block_id block = block_of(actor);
  const std::string place =
      block >= first_space_block ? fmt::format("space{}", block - first_space_block)
      : is_service_block(block)  ? fmt::format("keeper{}", block - first_service_block)
                                 : fmt::to_string(block);
  const seat_id seat = seat_of(actor);
  if (generation_of(seat) == 0) return fmt::format("{}.{}", place, seat);
  return fmt::format("{}.{}.{}", place, slot_of(seat), generation_of(seat));
}

}  // namespace throng
