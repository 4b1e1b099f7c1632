#include "throng/worlds/world_base.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/schedulers/parking/debts.hpp"
#include "throng/spaces/space.hpp"
#include "throng/spaces/steps/phases.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"

namespace throng::detail {
namespace {

constexpr unsigned most_generations = 10'000;

}  // namespace

world_base::world_base(space& home, activation order, std::uint64_t per_tile)
    : home_(home),
      door_(home.door()),
      order_(order),
      per_tile_(per_tile),
      salt_(home.take_salt()) {}

// As with plain actors, a small world is cut finer, to give each core some.
std::uint64_t world_base::tile_size(double count, std::uint64_t usual) const {
  if (is_sequential()) return std::numeric_limits<std::uint64_t>::max();
  if (home_.is_any_active()) return 1;
  if (per_tile_ != 0) return std::min<std::uint64_t>(per_tile_, block_size);
  return static_cast<std::uint64_t>(std::clamp(count / 8, 1024.0, static_cast<double>(usual)));
}

void world_base::lay_out(std::uint64_t tiles, const behavior_type* places,
                         function_ref<std::uint64_t(std::uint64_t)> place_count,
                         function_ref<void(void*, std::uint64_t)> fill) {
  blocks_ = home_.take_blocks(tiles);
  home_.lay_tiles(*this, blocks_, [&](std::uint64_t tile, roster& actors) {
    if (places != nullptr)
      fill(actors.add(*places, 0, static_cast<slot_id>(place_count(tile))), tile);
  });
  const auto after_turns = [this] {
    has_changes_ |= (has_mailboxes_ || door_ != nullptr) && may_change();
  };
  home_.collective().add({after_turns, [this] { come_to_rest(); }});
}

void world_base::require_room(double count, std::size_t bytes_each, const std::string& name) const {
  if (is_hollow()) return;
  const std::string what = fmt::format("{:.0f} of {}", count, name);
  if (is_sequential()) return require_memory(count * static_cast<double>(bytes_each), what);
  home_.require_memory(count, static_cast<double>(bytes_each), what);
}

bool world_base::is_hollow() const { return home_.is_hollow(); }

bool world_base::is_in_this_space(block_id tile) const { return home_.owns(tile); }

void world_base::edit_tiles(std::span<const block_id> ours, function_ref<void(ground&)> edit) {
  home_.edit_tiles(ours, edit);
}

std::uint64_t world_base::shared_key() { return home_.collective().take_key(); }

void world_base::note_mailboxes(bool of_agents) {
  has_mailboxes_ = true;
  if (of_agents) home_.open_homes();
}

void world_base::manage() {
  home_.require_acting();
  if (std::exchange(has_changes_, false)) land_changes();
}

void require_few_generations(unsigned generation) {
  if (generation == most_generations) throw run_error("initialize keeps spawning, without end");
}

void world_base::come_to_rest() {
  for (unsigned generation = 0; has_changes_; ++generation) {
    // A long queue takes many generations without any being at fault. It goes on in the next step.
    if (generation == most_generations && home_.held_back() != 0) return;
    require_few_generations(generation);
    manage();
  }
}

void world_base::run_phase(phase work, bool is_reading) {
  home_.require_acting();
  home_.exclusively(
      [&] { home_.collective().run(blocks_, work, is_reading ? access::read : access::write); });
}

void world_base::run_phase_on(std::uint64_t tile, phase work) {
  home_.require_acting();
  const block_range one{block_of_tile(tile), block_of_tile(tile + 1)};
  home_.exclusively([&] { home_.collective().run(one, work, access::write); });
}

void world_base::run_phase_on_few(unsigned news, phase work) {
  home_.require_acting();
  home_.exclusively([&] { home_.collective().run_on_few(blocks_, news, work); });
}

void world_base::run_brief_departure(unsigned news, errand task) {
  home_.require_acting();
  home_.exclusively(
      [&] { home_.collective().run_brief_errand(blocks_, news, task, &owe_departure); });
}

void world_base::run_departure(errand task) {
  home_.exclusively([&] { home_.collective().run_errand(blocks_, task, &owe_departure); });
}

void world_base::run_arrival(errand task) {
  home_.exclusively([&] { home_.collective().run_errand(blocks_, task, &owe_arrival); });
}

void world_base::run_admission(errand sort, errand enter) {
  const auto run = [this](errand task) {
    const auto sleeps_on = [](resident& tile, errand, const moment&) {
      return tile.cargo_in.empty();
    };
    home_.exclusively([&] { home_.collective().run_errand(blocks_, task, sleeps_on); });
  };
  deliver();
  run(sort);
  door_->trade_agents(blocks_);
  run(enter);
  door_->take_back_agents(blocks_);
}

void world_base::deliver(bool is_mail) { home_.collective().deliver(blocks_, is_mail); }

void world_base::read_grounds(std::uint64_t first, std::uint64_t end,
                              function_ref<void(const ground&)> read) const {
  home_.read_tiles({block_of_tile(first), block_of_tile(end)}, read);
}

void world_base::visit_grounds(function_ref<void(const ground&)> visit) const {
  home_.visit_tiles(blocks_, visit);
}

unsigned world_base::poll(unsigned before_mail) {
  constexpr unsigned has_mail = 1U << 31;
  unsigned found = door_ != nullptr && door_->has_called_to(blocks_) ? before_mail : 0;
  for (const resident* tile : home_.stirred_tiles(blocks_)) {
    found |= tile->state.news() | (tile->report.parcels.empty() ? 0 : has_mail);
  }
  found = with_news_of_others(found);
  if ((found & has_mail) != 0 && (found & before_mail) != 0) home_.collective().post_mail();
  return found & ~has_mail;
}

unsigned world_base::read_news() const {
  unsigned found = 0;
  if (!is_shared() && !is_alone()) {
    visit_grounds([&](const ground& tile) { found |= tile.news(); });
    return found;
  }
  for (const resident* tile : home_.stirred_tiles(blocks_)) found |= tile->state.news();
  return with_news_of_others(found);
}

unsigned world_base::with_news_of_others(unsigned ours) const {
  unsigned all = ours;
  if (is_alone()) return all;
  trade(std::as_bytes(std::span{&ours, 1}),
        [&](byte_reader theirs) { all |= decoded<unsigned>(theirs); });
  return all;
}

const settings& world_base::run_options() const { return home_.options(); }

bool world_base::is_alone() const { return home_.space_count() == 1; }

bool world_base::is_shared() const {
  if (is_hollow()) throw nothing_to_read{};
  return home_.reads_apart();
}

void world_base::trade(std::span<const std::byte> ours,
                       function_ref<void(byte_reader)> take) const {
  for (const std::string& each :
       home_.share({reinterpret_cast<const char*>(ours.data()), ours.size()})) {
    take({reinterpret_cast<const std::byte*>(each.data()), each.size()});
  }
}

}  // namespace throng::detail
