#include "throng/spaces/steps/phases.hpp"

#include <algorithm>

#include "throng/spaces/cluster.hpp"

namespace throng::detail {
namespace {

/// Above any round of set-up, so that no two phases share their random numbers.
constexpr std::uint64_t first_phase = std::uint64_t{1} << 32;

auto with_cargo_at_hand(auto work) {
  return [work](ground& tile, host& runtime, std::span<const cargo> received) {
    if (std::ranges::none_of(received, [](const cargo& each) { return bool{each.away}; })) {
      return work(tile, runtime, received);
    }
    work(tile, runtime, shipment::of(received).unpack());
  };
}

}  // namespace

phases::phases(const rules& run, stage& blocks, shift& threads, barrier& between, cluster& spaces)
    : rules_(run),
      stage_(blocks),
      shift_(threads),
      barrier_(between),
      spaces_(spaces),
      carrier_(blocks, spaces),
      phase_(first_phase) {}

void phases::open(tick now) {
  if (std::exchange(now_, now) != now) phase_ = first_phase;
  for (const world_hooks& world : worlds_) world.after_turns();
}

void phases::run(block_range tiles, task work, access use) {
  const auto ours = stage_.residents(tiles);
  visit(ours, begin_phase(), with_cargo_at_hand(work), use, {});
  end_phase(ours);
}

void phases::run_errand(block_range tiles, errand work, debtor owe) {
  const moment when = begin_phase();
  const auto sleeps_on = [&](resident& tile) { return owe(tile, work, when); };
  const auto ours = stage_.residents(tiles);
  visit(ours, when, with_cargo_at_hand(work), access::write, sleeps_on);
  end_phase(ours);
}

void phases::run_on_few(block_range tiles, unsigned news, task work) {
  choose(tiles, news);
  visit(chosen_, begin_phase(), work, access::write, {});
  end_phase(chosen_);
}

void phases::run_brief_errand(block_range tiles, unsigned news, errand work, debtor owe) {
  const moment when = begin_phase();
  const auto sleeps_on = [&](resident& tile) { return owe(tile, work, when); };
  choose(tiles, news);
  for (resident* tile : chosen_) visit({&tile, 1}, when, work, access::write, sleeps_on);
  end_phase(chosen_);
}

void phases::choose(block_range tiles, unsigned news) {
  chosen_.clear();
  for (resident* tile : stage_.stirred(tiles)) {
    if (!tile->cargo_in.empty() || (tile->state.news() & news) != 0) chosen_.push_back(tile);
  }
}

moment phases::begin_phase() {
  has_reports_ = true;
  return {.now = now_, .phase = phase_++};
}

void phases::visit(std::span<resident* const> tiles, const moment& when, task work, access use,
                   pager::shortcut instead) {
  for (resident* tile : tiles) stage_.stir(*tile);
  shift_.work(
      tiles,
      [&](resident& tile, turn& scratch) {
        scratch.visit(tile.state, when, tile.report,
                      [&] { work(*tile.state.land, scratch, tile.cargo_in); });
        tile.cargo_in.clear();
      },
      use, instead);
}

void phases::end_phase(std::span<resident* const> tiles) {
  carrier_.release();
  for (const resident* tile : tiles) {
    if (tile->report.error) spaces_.fail_together(tile->report.error, phase_, tile->id());
  }
}

bool phases::land_changes() {
  for (const world_hooks& world : worlds_) world.land_changes();
  return has_reports_;
}

barrier::outlook phases::post_mail(bool stop) {
  has_reports_ = false;
  const auto stirred = stage_.stirred();
  reporting_.assign(stirred.begin(), stirred.end());
  if (rules_.options.verify) {
    shift_.work(reporting_, [this](resident& tile, turn& scratch) {
      try {
        scratch.verify(tile.state, now_);
      } catch (...) {
        tile.report.error = std::current_exception();
      }
    });
  }
  for (resident* tile : reporting_) {
    tile->report.source = tile->id();
    barrier_.dispatch(*tile);
  }
  const barrier::outlook ahead =
      is_setup_ ? barrier_.pass(barrier::passage::setup_calls, reporting_, 0, false)
                : barrier_.pass(barrier::passage::turns, reporting_, now_ + 1, stop);
  stage_.calm();
  return ahead;
}

}  // namespace throng::detail
