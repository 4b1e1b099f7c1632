#pragma once

#include <map>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/parcel.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/mailbox.hpp"
#include "throng/schedulers/slot_table.hpp"

namespace throng::detail {

/// A tile tells an agent's home where the agent sits now; nowhere, if it has died.
struct resettled {
  address seat;
  THRONG_STATE(resettled, seat)
};

/// The seat of an agent that waits to be admitted. Its home keeps its mail meanwhile.
inline constexpr address at_the_door{~std::uint64_t{0}};

/// Where the agents are whose addresses lie in one block, their home. All their mail passes through
/// it just before the step in which it is due, while no agent moves, so it is neither late nor
/// overtaken, and no space needs to know of every agent.
class whereabouts {
public:
  bool empty() const { return count_ == 0; }

  /// Takes in the news, and passes on the mail that is due for the living. The rest stays in
  /// `mail`.
  void route(mailbox& mail, tick now, std::vector<parcel>& forwarded, const stower& overflow);

  void save(block_image& image);
  void load(image_reader& image);

private:
  void note(seat_id agent, address seat);
  void keep(const run_header& run, const std::byte* record, mail_class kind);
  void release(seat_id agent, tick now, std::vector<parcel>& due, const stower& overflow);

  slot_table<address> seats_;
  std::size_t count_ = 0;
  std::map<seat_id, mailbox> kept_;
};

}  // namespace throng::detail
