#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/schedulers/ground.hpp"
#include "throng/support/function_ref.hpp"
#include "throng/worlds/inhabitants.hpp"

namespace throng::detail {

class doorkeeper;
class space;

/// A value for each tile. Those of other spaces are unset until they are shared.
template <class T>
using by_tile = std::vector<std::optional<T>>;

/// Throws `run_error` once newborns have had newborns for too long.
void require_few_generations(unsigned generation);

/// A world's dealings with its actor space, whatever its positions are.
class world_base : public ground_plan {
public:
  world_base(const world_base&) = delete;
  world_base& operator=(const world_base&) = delete;
  virtual ~world_base() = default;

  bool is_sequential() const final { return order_ == activation::sequential; }
  /// Whether this is only a look at a model's parameters, in which nothing is made or run.
  bool is_hollow() const;
  std::uint64_t tile_count() const { return blocks_.end - blocks_.first; }
  block_id block_of_tile(std::uint64_t tile) const { return blocks_.first + tile; }
  /// Tells this world's chances from those of any other, and is the same on every layout.
  std::uint64_t salt() const { return salt_; }

  /// Null unless the policy is `admit`.
  doorkeeper* door() const { return door_; }
  bool is_in_this_space(block_id tile) const;

  /// Changes the places of some of this space's tiles, on all threads. It is no phase, so spaces
  /// need not call it alike, and no later chance depends on how often they do.
  void edit_tiles(std::span<const block_id> ours, function_ref<void(ground&)> edit);

  /// Lands the moves, spawns and deaths that are pending.
  void manage();
  /// Trades what the tiles have sent in the last phase.
  void deliver(bool is_mail = false);

  /// Fills in what other spaces have worked out, if they took part.
  template <class T>
  void share(by_tile<T>& values) const {
    if (!is_shared()) return;
    std::vector<std::pair<std::uint64_t, T>> known;
    for (std::uint64_t tile = 0; tile != values.size(); ++tile) {
      if (values[tile]) known.emplace_back(tile, std::move(*values[tile]));
    }
    byte_buffer ours;
    append_encoded(ours, known);
    trade(ours.view(), [&](byte_reader theirs) {
      decode(theirs, known);
      for (auto& [tile, value] : known) values[tile] = std::move(value);
    });
  }

protected:
  using phase = function_ref<void(ground&, host&, std::span<const cargo>)>;

  world_base(space& home, activation order, std::uint64_t per_tile);

  /// The places or agents that a tile starts with, out of `count`; `usual` unless the model says.
  std::uint64_t tile_size(double count, std::uint64_t usual) const;
  /// `fill` is given room for a tile's places, and its number.
  void lay_out(std::uint64_t tiles, const behavior_type* places,
               function_ref<std::uint64_t(std::uint64_t)> place_count,
               function_ref<void(void*, std::uint64_t)> fill);
  void require_room(double count, std::size_t bytes_each, const std::string& name) const;
  block_id first_block() const { return blocks_.first; }
  /// A fresh number for what all spaces draw alike.
  std::uint64_t shared_key();

  /// `manage`, until the newborns that it lands ask for nothing more.
  void come_to_rest();
  void run_phase(phase work, bool is_reading);
  void run_phase_on(std::uint64_t tile, phase work);
  /// Both are for just the tiles that have some of `news`, or cargo, which may be stowed.
  void run_phase_on_few(unsigned news, phase work);
  void run_brief_departure(unsigned news, errand task);
  // The two phases of a landing, which a parked tile may sleep through.
  void run_departure(errand task);
  void run_arrival(errand task);
  /// Under the policy `admit`, two phases with the doorkeeper between take the place of the second.
  void run_admission(errand sort, errand enter);
  void read_grounds(std::uint64_t first, std::uint64_t end,
                    function_ref<void(const ground&)> read) const;
  /// What `reader` makes of each tile.
  template <class Tile, class Reader>
  auto collect_from(const Reader& reader) const {
    by_tile<std::invoke_result_t<Reader, const Tile&>> values(tile_count());
    read_grounds(0, tile_count(), [&](const ground& each) {
      const auto& one = static_cast<const Tile&>(each);
      values[one.number] = reader(one);
    });
    share(values);
    return values;
  }
  void visit_grounds(function_ref<void(const ground&)> visit) const;
  /// The news of all tiles, in all spaces. Posts their mail if any bit of `before_mail` is among
  /// it, as all are if the doorkeeper has called an agent.
  unsigned poll(unsigned before_mail);

  /// The same news, as a reading.
  unsigned read_news() const;
  const settings& run_options() const;
  bool is_alone() const;

  /// Whether handlers of mail or timeouts may change agents.
  void note_mailboxes(bool of_agents);
  void note_changes() { has_changes_ = may_change(); }
  /// Whether it has anything that a phase could add, remove or move.
  virtual bool may_change() const = 0;
  virtual void land_changes() = 0;

private:
  bool is_shared() const;
  unsigned with_news_of_others(unsigned ours) const;
  void trade(std::span<const std::byte> ours, function_ref<void(byte_reader)> take) const;

  space& home_;
  doorkeeper* door_;
  activation order_;
  std::uint64_t per_tile_;
  block_range blocks_ = {0, 0};
  std::uint64_t salt_;
  bool has_mailboxes_ = false;
  /// Whether any tile may have some. Every space thinks the same.
  bool has_changes_ = false;
};

}  // namespace throng::detail
